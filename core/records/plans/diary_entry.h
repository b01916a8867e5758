#pragma once

// What stands between typed, pasted or imported counts and the diary.
#include "core/numeric/forecast/series.h"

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

/// What the user should confirm; empty if nothing. It names the counts that look like slips of the finger beside this
/// diary, and if `withChanges` the counted days that would change.
QString describeDoubts(const CountSeries& diary, const std::vector<DayCount>& entries, bool withChanges);

} // namespace nico
