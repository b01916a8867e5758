#pragma once

#include "core/clinic/clinic.h"
#include "core/records/plans/diary_entry.h"

namespace nico {

/// Stores all of the entries or none. A missing count clears its day, and a recalled count never replaces a counted
/// one. It asks what `questionsOnEntries` does.
void saveDiary(Clinic& clinic, Id patient, const std::vector<DayCount>& entries, Overwrite overwrite = Overwrite::Ask);

} // namespace nico
