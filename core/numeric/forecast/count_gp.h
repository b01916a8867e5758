#pragma once

#include "core/numeric/forecast/series.h"

namespace nico {

/// The default forecaster: a Gaussian process under a count likelihood. Its kernel sums a wandering level, a damped
/// trend, a few days' memory and a weekday pattern, and the level can also jump, as on quitting or relapsing.
/// Such a kernel is a state-space model, so time grows only linearly with the diary. No settings are fitted: a fixed
/// set of them is averaged by how well each has predicted the diary so far.
/// The forecast is the median count, and the band holds at least 95% of the probability.
std::vector<DayForecast> forecastCounts(const CountSeries& past, const std::vector<int>& days);

} // namespace nico
