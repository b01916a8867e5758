#pragma once

#include "core/records/patients/intake.h"
#include "core/store/clinic.h"

namespace nico {

/// The answers may be as typed. Throws for one that its question does not take.
Id addIntake(Clinic& clinic, const Intake& intake);
/// Oldest first.
std::vector<Intake> intakesOf(Clinic& clinic, Id patient);
/// The latest that was taken by that day.
std::optional<Intake> intakeOn(Clinic& clinic, Id patient, QDate day);

/// Keeps an estimate that was shown, with the model and the part of it that made it. The same one is kept once.
void addOutlook(Clinic& clinic, Id intake, Id model, int part, double probability);

} // namespace nico
