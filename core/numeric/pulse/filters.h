#pragma once

#include <span>
#include <vector>

namespace nico {

using Wave = std::vector<double>;

/// Centred, over about so many points, and over fewer near the ends.
Wave movingMean(const Wave& values, double points);
/// With no delay: what a smoothing over `shortest` points keeps, less what one over `longest` keeps.
Wave bandPass(const Wave& values, double shortest, double longest);

/// The power at `count` frequencies, from `lowest` hertz in steps of `step`, of values taken at any rising times,
/// under a Hann window over their span.
Wave periodogram(std::span<const double> times, std::span<const double> values, double lowest, double step, int count);

} // namespace nico
