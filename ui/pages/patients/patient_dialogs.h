#pragma once

#include "core/records/patients/patient.h"
#include "ui/desk/desk.h"

namespace nico {

/// Adds the patient if their id is 0, and otherwise changes them. Returns the id, or 0 if the user cancels.
Id editPatient(QWidget* parent, Desk& desk, const Patient& patient);

void takeFtnd(QWidget* parent, Desk& desk, Id patientId);

/// 0 if the user cancels.
Id pickPatient(QWidget* parent, Desk& desk, const QString& title);

void askForDeath(QWidget* parent, Desk& desk, Id patient);

} // namespace nico
