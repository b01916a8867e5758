#pragma once

#include "core/base/names.h"
#include "core/numeric/forecast/series.h"

namespace nico {

enum class ForecastMethod { Default, PublishedGp, TrainingMean, LastWeek };
template <>
inline constexpr auto namesOf<ForecastMethod> = nameList("default", "published-gp", "training-mean", "last-week");

/// For rising `days` after the last of `past`, which is not empty.
std::vector<DayForecast> forecastDays(ForecastMethod method, const CountSeries& past, const std::vector<int>& days);

/// `count` days from `first` on.
std::vector<int> daysFrom(int first, int count);

std::vector<double> countsOf(const CountSeries& series);
/// Null for a day with no entry.
const DayCount* findEntry(const CountSeries& series, int day);

} // namespace nico
