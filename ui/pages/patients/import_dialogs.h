#pragma once

#include "core/records/patients/patient.h"
#include "ui/desk/desk.h"

namespace nico {

/// Asks for a device's export. An oximeter's becomes a session, and a blood pressure is added to one.
void importExport(QWidget* parent, Desk& desk, const Patient& patient);

} // namespace nico
