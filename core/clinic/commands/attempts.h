#pragma once

#include "core/clinic/clinic.h"
#include "core/records/plans/plan.h"

namespace nico {

// A patient's latest attempt and their running plan have one quit date, whichever of the two is changed.

/// What is empty stays as it is, or for a new attempt gets its default.
struct AttemptDetails {
    std::optional<Aids> aids;
    std::optional<Tobacco> tobacco;
    std::optional<Id> clinician;
    std::optional<Origin> origin;

    void applyTo(Attempt& attempt) const;
};

/// Moves a quit date that had not come by `agreedOn`, and otherwise begins a new attempt. With no such day it is agreed
/// today or, if it has passed, entered late. It asks about a date that has passed, and before it ends an attempt.
void setQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate agreedOn, const AttemptDetails& details = {});

/// For someone who has moved away, it also closes their appointment. A day of death goes to the patient.
void correctAttempt(Clinic& clinic, const Attempt& attempt, QDate died = {});
void voidAttempt(Clinic& clinic, const Attempt& attempt, const QString& reason);

/// Stores the plan as made today, sets its quit date, and issues its first week. With no starting level, it takes the
/// usual one. Earlier plans stay on file.
void startPlan(Clinic& clinic, const Plan& plan);
/// Stores the next week, unless just that was issued already.
void issueWeek(Clinic& clinic, Id patient);
void endPlan(Clinic& clinic, const Plan& plan, const QString& reason);

} // namespace nico
