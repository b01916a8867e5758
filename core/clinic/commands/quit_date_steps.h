#pragma once

#include "core/clinic/clinic.h"
#include "core/store/rows/record_reader.h"

namespace nico {

// What the commands on visits, attempts and plans do with a quit date, inside their transactions.

inline constexpr Parts attemptParts = Part::Episodes | Part::Visits;

/// Adds the agreement, or corrects the one with its id, and asks about what follows from it. Returns its id.
Id putAgreement(Clinic& clinic, Store& store, Agreement agreement);

/// Stores the plan as made today, and issues its first week.
void insertPlan(Store& store, Plan plan);
void insertNextWeek(Store& store, Id patient);

/// Gives the running plan the latest attempt's quit date, or ends it if that is long past.
void alignPlan(Store& store, Id patient);

} // namespace nico
