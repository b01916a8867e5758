#pragma once

#include "core/clinic/patient.h"
#include "ui/pages/desk.h"

namespace nico {

/// Asks for a device's export. An oximeter's becomes a session, and a blood pressure is added to one.
void importExport(QWidget* parent, Desk& desk, const Patient& patient);

} // namespace nico
