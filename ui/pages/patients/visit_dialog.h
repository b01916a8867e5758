#pragma once

#include "ui/desk/desk.h"

namespace nico {

/// The visit form: to correct that visit, or with 0 for a new one.
void editVisit(QWidget* parent, Desk& desk, Id patient, Id visit = 0);

/// After a change of quit dates: a visit that was in no window before may now be a follow-up, and is offered to be
/// answered as one.
void offerFollowUpsSince(QWidget* parent, Desk& desk, const PatientRecord& before);

} // namespace nico
