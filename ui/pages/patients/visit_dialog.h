#pragma once

#include "core/records/attempts/visit.h"
#include "ui/desk/desk.h"

namespace nico {

/// The visit form: for a new visit of the patient if its id is 0, and otherwise to correct it.
void editVisit(QWidget* parent, Desk& desk, const Visit& visit);

} // namespace nico
