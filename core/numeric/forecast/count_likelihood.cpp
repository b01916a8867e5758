#include "core/numeric/forecast/count_likelihood.h"

#include "core/base/sequence.h"

namespace nico {
namespace {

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
CountLikelihood::CountLikelihood() : m_values(dispersions.size() * (mostPerDay + 1) * points)
{
    std::array<double, mostPerDay + 1> ownPeak{}, selfLog{}, shares{};
    for (int count = 1; count <= mostPerDay; ++count) {
        selfLog[count] = count * std::log(count) - count;
        ownPeak[count] = ownPeak[count - 1] + selfLog[count] - selfLog[count - 1] - std::log(count);
    }
    for (int d = 0; d < sizeOf(dispersions); ++d) {
        const double dispersion = dispersions[d];
        for (int point = 0; point < points; ++point) {
            const double mean = meanCountAt(point), logMean = std::log(mean), size = mean / (dispersion - 1);
            for (int count = 0; count <= mostPerDay; ++count) {
                if (dispersion <= 1)
                    shares[count] = std::exp(
                        std::max(ownPeak[count] + (count * logMean - mean - selfLog[count]) / dispersion, -200.0));
                else
                    shares[count] = count == 0 ? std::pow(dispersion, -size)
                                               : shares[count - 1] * (size + count - 1) / count * (1 - 1 / dispersion);
            }
            const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
            for (int count = 0; count <= mostPerDay; ++count)
                m_values[static_cast<size_t>(d * (mostPerDay + 1) + count) * points + point] = shares[count] / total;
        }
    }
}

} // namespace nico
