#pragma once

#include "core/records/plans/plan.h"
#include "core/store/clinic.h"

namespace nico {

/// It takes the place of the patient's earlier plans, which stay on file.
Id addPlan(Clinic& clinic, const Plan& plan);
void endPlan(Clinic& clinic, const Plan& plan, const QString& reason);
/// Oldest first.
std::vector<Plan> plansOf(Clinic& clinic, Id patient);

/// An issued week is never changed.
void addIssuedWeek(Clinic& clinic, Id patient, const IssuedWeek& week);
/// Oldest first. With a day, those issued since about then.
std::vector<IssuedWeek> issuedWeeksOf(Clinic& clinic, Id patient, QDate since = {});

/// Those with a running plan and a diary entry on or after that day, each with the day of their last entry.
std::vector<std::pair<Id, QDate>> patientsTrackedSince(Clinic& clinic, QDate day);

} // namespace nico
