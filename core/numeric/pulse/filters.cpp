#include "core/numeric/pulse/filters.h"

#include "core/base/sequence.h"

#include <Eigen/Core>

#include <cmath>
#include <numbers>

namespace nico {

Wave movingMean(const Wave& values, double points)
{
    const int radius = static_cast<int>(points / 2), size = sizeOf(values);
    Wave sums(size + 1), means(size);
    std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
    for (int i = 0; i < size; ++i) {
        const int from = std::max(i - radius, 0), to = std::min(i + radius + 1, size);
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

Wave periodogram(std::span<const double> times, std::span<const double> values, double lowest, double step, int count)
{
    using std::numbers::pi;
    const auto length = static_cast<Eigen::Index>(times.size());
    const Eigen::ArrayXd angle = 2 * pi * (Eigen::Map<const Eigen::ArrayXd>(times.data(), length) - times.front());
    const Eigen::ArrayXd windowed =
        Eigen::Map<const Eigen::ArrayXd>(values.data(), length) * (1 - (angle / (times.back() - times.front())).cos());
    // Each term is rotated from one frequency to the next, which spares a sine for every pair.
    const Eigen::ArrayXd rotationReal = (step * angle).cos(), rotationImaginary = (step * angle).sin();
    Eigen::ArrayXd real = windowed * (lowest * angle).cos(), imaginary = windowed * (lowest * angle).sin(),
                   next(length);
    Wave powers(count);
    for (double& power : powers) {
        power = std::pow(real.sum(), 2) + std::pow(imaginary.sum(), 2);
        next = real * rotationReal - imaginary * rotationImaginary;
        imaginary = real * rotationImaginary + imaginary * rotationReal;
        real.swap(next);
    }
    return powers;
}

} // namespace nico
