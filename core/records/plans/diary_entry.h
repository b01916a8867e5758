#pragma once

// What stands between typed, pasted or imported counts and the diary.
#include "core/numeric/forecast/series.h"
#include "core/records/confirmation.h"
#include "core/records/patients/patient.h"

#include <QDate>
#include <QStringList>

namespace nico {

/// With either decimal mark.
double parseCount(const QString& text);

/// Counts for the days from `first` on, parted by line ends or tabs, or on one line by semicolons, commas or spaces.
/// An empty place or a dash skips its day. A line may also hold a date and then its count.
std::vector<DayCount> parseCounts(const QString& text, QDate first);

/// The same recalled count on each day from `first` to `last`, which are at most a year apart.
std::vector<DayCount> recalledDays(double count, QDate first, QDate last);

/// Whether to ask before a counted day changes, or whether the user has that day before their eyes.
enum class Overwrite { Ask, Seen };

/// Names the counts that look like slips of the finger beside this diary, and the counted days that would change.
Confirmations questionsOnEntries(const CountSeries& diary, const std::vector<DayCount>& entries, Overwrite overwrite);

/// Throws for a count out of range, and for a day in the future or before birth.
void checkDiaryEntry(const DayCount& entry, const Patient& patient);

/// Whether the entry takes the place of what its day holds, which is null for nothing. A missing count clears a day,
/// and a recalled count never replaces a counted one.
bool replaces(const DayCount& entry, const DayCount* stored);

} // namespace nico
