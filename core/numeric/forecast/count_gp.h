#pragma once

#include "core/numeric/forecast/series.h"

namespace nico {

/// The default forecaster: a Gaussian process under a count likelihood. Its kernel sums a random-walk level, a damped
/// trend, an AR(1) term and a weekday pattern, and the level can also jump, as on quitting or relapsing.
/// Such a kernel is a state-space model, so time grows only linearly with the diary. No hyperparameters are fitted:
/// a fixed grid of them is averaged by how well each has predicted the diary so far.
/// The forecast is the median count, and the band holds at least 95% of the probability.
std::vector<DayForecast> forecastCounts(const CountSeries& past, const std::vector<int>& days);

} // namespace nico
