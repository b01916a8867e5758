#include "core/pulse/filters.h"

#include "core/base/sequence.h"

#include <cmath>
#include <complex>
#include <numbers>

namespace nico {

Wave movingMean(const Wave& values, double points)
{
    const int reach = static_cast<int>(points / 2), size = sizeOf(values);
    Wave sums(size + 1), means(size);
    std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
    for (int i = 0; i < size; ++i) {
        const int from = std::max(i - reach, 0), to = std::min(i + reach + 1, size);
        means[i] = (sums[to] - sums[from]) / (to - from);
    }
    return means;
}

Wave bandPass(const Wave& values, double shortest, double longest)
{
    const auto smooth = [&](double points) { return movingMean(movingMean(values, points), points); };
    Wave kept = smooth(shortest);
    std::ranges::transform(kept, smooth(longest), kept.begin(), std::minus());
    return kept;
}

double powerAt(std::span<const double> times, std::span<const double> values, double hertz)
{
    using std::numbers::pi;
    const double span = times.back() - times.front();
    std::complex<double> sum;
    for (size_t i = 0; i < times.size(); ++i)
        sum += values[i] * (1 - std::cos(2 * pi * (times[i] - times.front()) / span)) *
               std::polar(1.0, 2 * pi * hertz * times[i]);
    return std::norm(sum);
}

} // namespace nico
