#pragma once

#include "core/store/clinic.h"

namespace nico {

/// Adds the attempt, or corrects the one with its id.
Id saveAttempt(Clinic& clinic, const Attempt& attempt);
void voidAttempt(Clinic& clinic, const Attempt& attempt, const QString& reason);

/// Gives the patient this quit date as agreed on `day`, and returns the attempt that has it. A date that had not yet
/// come, or was agreed that same day, is moved; after one that had come, this is a new attempt.
Attempt setQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate day);

/// Oldest first, without voided attempts and visits.
std::vector<Episode> episodesOf(Clinic& clinic, Id patient);
/// The whole clinic's with a quit date from `first` to `last`, patient by patient.
std::vector<Episode> episodesBetween(Clinic& clinic, QDate first, QDate last);

/// The latest that had been agreed by `day`.
std::optional<Episode> episodeOn(Clinic& clinic, Id patient, QDate day);

} // namespace nico
