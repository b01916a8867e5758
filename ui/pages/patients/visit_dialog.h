#pragma once

#include "ui/desk/desk.h"

namespace nico {

/// The visit form: to correct that visit, or with 0 for a new one.
void editVisit(QWidget* parent, Desk& desk, Id patient, Id visit = 0);

} // namespace nico
