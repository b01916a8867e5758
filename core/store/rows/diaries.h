#pragma once

#include "core/records/plans/plan.h"
#include "core/store/store.h"

namespace nico {

/// Each entry takes its day's place, where a missing count clears the day. What is replaced stays on file.
void putDiaryDays(Store& store, Id patient, const std::vector<DayCount>& entries);

/// Of each day that two patients both have, one row goes and stays on file under `kept`: theirs on the days that are
/// listed, and otherwise the duplicate's.
void dropSharedDiaryDays(Store& store, Id kept, Id duplicate, const std::vector<int>& daysFromDuplicate,
                         const QString& reason);

/// An issued week is never changed.
void insertIssuedWeek(Store& store, Id patient, const IssuedWeek& week);

} // namespace nico
