#include "core/numeric/forecast/count_likelihood.h"

#include "core/base/sequence.h"

namespace nico {
namespace {

/// A softplus of exp(f) less the offset.
double meanCountAt(int point)
{
    constexpr double softness = 0.25;
    const double excess =
        (std::exp(CountLikelihood::lowest + point * CountLikelihood::spacing) - CountLikelihood::offset) / softness;
    return softness * (excess > 30 ? excess : std::log1p(std::exp(excess)));
}

} // namespace

const CountLikelihood& CountLikelihood::table()
{
    static const CountLikelihood shared;
    return shared;
}

// Negative binomial above a dispersion of 1, and Efron's double Poisson at and below it.
CountLikelihood::CountLikelihood() : m_values(dispersions.size() * (maxPerDay + 1) * points)
{
    // Of a Poisson whose mean is the count itself: the log-probability, and the same without the factorial.
    std::array<double, maxPerDay + 1> saturatedLogPmf{}, saturatedKernel{}, pmf{};
    for (int count = 1; count <= maxPerDay; ++count) {
        saturatedKernel[count] = count * std::log(count) - count;
        saturatedLogPmf[count] =
            saturatedLogPmf[count - 1] + saturatedKernel[count] - saturatedKernel[count - 1] - std::log(count);
    }
    for (int d = 0; d < sizeOf(dispersions); ++d) {
        const double dispersion = dispersions[d];
        for (int point = 0; point < points; ++point) {
            const double mean = meanCountAt(point), logMean = std::log(mean), size = mean / (dispersion - 1);
            for (int count = 0; count <= maxPerDay; ++count) {
                if (dispersion <= 1) {
                    const double logRatio = count * logMean - mean - saturatedKernel[count];
                    pmf[count] = std::exp(std::max(saturatedLogPmf[count] + logRatio / dispersion, -200.0));
                } else if (count == 0) {
                    pmf[count] = std::pow(dispersion, -size);
                } else {
                    pmf[count] = pmf[count - 1] * (size + count - 1) / count * (1 - 1 / dispersion);
                }
            }
            const double total = std::accumulate(pmf.begin(), pmf.end(), 0.0);
            for (int count = 0; count <= maxPerDay; ++count)
                m_values[static_cast<size_t>(d * (maxPerDay + 1) + count) * points + point] = pmf[count] / total;
        }
    }
}

} // namespace nico
