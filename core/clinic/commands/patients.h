#pragma once

#include "core/clinic/clinic.h"
#include "core/records/patients/ftnd.h"
#include "core/records/patients/intake.h"

namespace nico {

/// Adds the patient, or changes the one with its id. It asks about a new name or birth date that may be another
/// record's. Throws if the ID is taken, or if someone else has changed the patient since `patient` was read.
Id savePatient(Clinic& clinic, const Patient& patient);

Id addFtnd(Clinic& clinic, const Ftnd& test);
void voidFtnd(Clinic& clinic, const Ftnd& test, const QString& reason);
void moveFtnd(Clinic& clinic, const Ftnd& test, Id toPatient, const QString& reason);

/// The answers may be as typed.
Id addIntake(Clinic& clinic, const Intake& intake);
void voidIntake(Clinic& clinic, const Intake& intake, const QString& reason);
void moveIntake(Clinic& clinic, const Intake& intake, Id toPatient, const QString& reason);

} // namespace nico
