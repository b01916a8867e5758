#pragma once

#include "core/numeric/forecast/series.h"
#include "core/store/clinic.h"

namespace nico {

/// Its days are `dayNumber`s. With a first day, the entries from then on.
CountSeries loadDiary(Clinic& clinic, Id patient, QDate first = {});

/// Stores all of the entries or none. A missing count clears its day, and a recalled count never replaces a counted
/// one. What is replaced stays on file. Throws for a count out of range, and for a day in the future or before birth.
void saveDiary(Clinic& clinic, Id patient, const std::vector<DayCount>& entries);

} // namespace nico
