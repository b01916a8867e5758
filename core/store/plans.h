#pragma once

#include "core/clinic/plan.h"
#include "core/store/clinic.h"

namespace nico {

/// It takes the place of the patient's earlier plans, which stay on file.
Id addPlan(Clinic& clinic, const Plan& plan);
void endPlan(Clinic& clinic, const Plan& plan, const QString& reason);
/// Oldest first.
std::vector<Plan> plansOf(Clinic& clinic, Id patient);

/// An issued week is never changed.
void addIssuedWeek(Clinic& clinic, Id patient, const IssuedWeek& week);
/// Oldest first.
std::vector<IssuedWeek> issuedWeeksOf(Clinic& clinic, Id patient);

/// Those who have ever had a plan, and have a diary entry on or after that day.
std::vector<Id> patientsTrackedSince(Clinic& clinic, QDate day);

} // namespace nico
