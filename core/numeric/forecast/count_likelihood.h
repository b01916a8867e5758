#pragma once

#include "core/numeric/forecast/series.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace nico {

/// How a day's count comes from the latent value f of the default forecaster, tabulated on a grid of f.
/// The mean count is exp(f) less an offset, eased into zero: changes are in proportion for a heavy smoker, and
/// zero is a level that can be reached and left again.
class CountLikelihood {
public:
    static constexpr double lowest = -2.5, spacing = 0.05, offset = 2;
    static constexpr int points = 160;
    /// Variance over mean: from someone who smokes the same number every day to someone who binges.
    static constexpr std::array dispersions{0.12, 0.45, 1.0, 1.8, 3.5, 7.0};

    static const CountLikelihood& table();

    /// The count's probability at each point of the grid.
    [[nodiscard]] std::span<const double> of(int dispersion, int count) const
    {
        return std::span(m_values).subspan(static_cast<size_t>(dispersion * (maxPerDay + 1) + count) * points, points);
    }

private:
    CountLikelihood();

    std::vector<double> m_values;
};

/// Calls `visit(point, weight, distance)` for the grid's points under a normal distribution of f; the weights sum to
/// about 1. What lies beyond an end of the grid is given that end's point, with its true distance from the mean.
template <class Visit>
void forEachNormalPoint(double mean, double variance, const Visit& visit)
{
    constexpr double maxSds = 4.5, sqrtTwoPi = 2.5066282746, step = CountLikelihood::spacing;
    const double sd = std::sqrt(variance);
    const int stride = 1 + static_cast<int>(sd / 0.6);
    const int first = static_cast<int>(std::ceil((mean - maxSds * sd - CountLikelihood::lowest) / step));
    double distance = CountLikelihood::lowest + first * step - mean;
    // Neighbouring weights differ by a ratio that itself changes by a fixed one, which saves the exponentials.
    const double width = stride * step, shrink = std::exp(-width * width / variance);
    double weight = width / (sd * sqrtTwoPi) * std::exp(-distance * distance / (2 * variance));
    double ratio = std::exp(-(distance + width / 2) * width / variance);
    for (int point = first; distance <= maxSds * sd; point += stride) {
        visit(std::clamp(point, 0, CountLikelihood::points - 1), weight, distance);
        weight *= ratio;
        ratio *= shrink;
        distance += width;
    }
}

} // namespace nico
