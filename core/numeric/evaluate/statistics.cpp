#include "core/numeric/evaluate/statistics.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace nico {
namespace {

template <class Distribution, class... Freedoms>
double upperTail(double statistic, Freedoms... freedoms)
{
    if (std::isnan(statistic) || !((freedoms > 0 && std::isfinite(freedoms)) && ...))
        return missingValue;
    return std::isinf(statistic) ? 0 : cdf(complement(Distribution(freedoms...), std::max(statistic, 0.0)));
}

TestResult tTest(double t, double freedom)
{
    return {t, freedom, 2 * upperTail<boost::math::students_t>(std::abs(t), freedom)};
}

TestResult chiSquared(double statistic, double freedom)
{
    return {statistic, freedom, upperTail<boost::math::chi_squared>(statistic, freedom)};
}

} // namespace

std::pair<double, double> wilsonInterval(int successes, int cases)
{
    if (cases == 0)
        return {missingValue, missingValue};
    constexpr double z = 1.959963984540054;
    const double centre = successes + z * z / 2,
                 spread = z * std::sqrt(1.0 * successes * (cases - successes) / cases + z * z / 4);
    return {std::max((centre - spread) / (cases + z * z), 0.0), std::min((centre + spread) / (cases + z * z), 1.0)};
}

double twoSidedNormalP(double z)
{
    return std::erfc(std::abs(z) / std::sqrt(2.0));
}

TestResult compareMeans(const Samples& samples)
{
    std::vector<Summary> groups;
    for (const auto& sample : samples)
        if (const Summary group = summarise(sample); group.count > 0)
            groups.push_back(group);
    if (groups.size() == 2) {
        const double a = groups[0].sd * groups[0].sd / groups[0].count,
                     b = groups[1].sd * groups[1].sd / groups[1].count;
        return tTest((groups[0].mean - groups[1].mean) / std::sqrt(a + b),
                     (a + b) * (a + b) / (a * a / (groups[0].count - 1) + b * b / (groups[1].count - 1)));
    }
    double count = 0, sum = 0, between = 0, within = 0;
    for (const Summary& group : groups) {
        count += group.count;
        sum += group.count * group.mean;
    }
    for (const Summary& group : groups) {
        between += group.count * std::pow(group.mean - sum / count, 2);
        within += group.count > 1 ? (group.count - 1) * group.sd * group.sd : 0;
    }
    const double freedom = sizeOf(groups) - 1.0, left = count - sizeOf(groups), f = between / freedom / (within / left);
    return {f, freedom, upperTail<boost::math::fisher_f>(f, freedom, left)};
}

TestResult pairedTTest(const std::vector<double>& differences)
{
    const Summary all = summarise(differences);
    return tTest(all.mean / all.sd * std::sqrt(all.count), all.count - 1.0);
}

TestResult chiSquareTest(const Matrix& counts)
{
    std::vector<double> rows(counts.rows()), columns(counts.columns());
    for (int r = 0; r < counts.rows(); ++r) {
        for (int c = 0; c < counts.columns(); ++c) {
            rows[r] += counts(r, c);
            columns[c] += counts(r, c);
        }
    }
    const double total = std::accumulate(rows.begin(), rows.end(), 0.0);
    double statistic = 0;
    for (int r = 0; r < counts.rows(); ++r)
        for (int c = 0; c < counts.columns(); ++c)
            if (const double expected = rows[r] * columns[c] / total; expected > 0)
                statistic += std::pow(counts(r, c) - expected, 2) / expected;
    const auto freedomOf = [](const auto& sums) {
        return std::max(sizeOf(sums) - std::ranges::count(sums, 0.0) - 1.0, 0.0);
    };
    return chiSquared(statistic, freedomOf(rows) * freedomOf(columns));
}

TestResult correlate(const std::vector<double>& a, const std::vector<double>& b)
{
    const auto both = indicesWhere(sizeOf(a), [&](int i) { return !std::isnan(a[i] + b[i]); });
    const Summary first = summarise(pick(a, both)), second = summarise(pick(b, both));
    double products = 0;
    for (const int i : both)
        products += (a[i] - first.mean) * (b[i] - second.mean);
    const double r = std::clamp(products / (first.count - 1) / (first.sd * second.sd), -1.0, 1.0),
                 freedom = first.count - 2.0;
    return {r, freedom, tTest(r * std::sqrt(freedom / (1 - r * r)), freedom).p};
}

FriedmanResult friedmanTest(const Samples& blocks)
{
    const double count = sizeOf(blocks.front()), middle = (count + 1) / 2;
    FriedmanResult result{{}, std::vector<double>(blocks.front().size())};
    double spread = 0, agreement = 0;
    for (const auto& block : blocks) {
        for (int i = 0; i < sizeOf(block); ++i) {
            const double rank = std::ranges::count_if(block, [&](double other) { return other > block[i]; }) +
                                (std::ranges::count(block, block[i]) + 1) / 2.0;
            result.meanRanks[i] += rank / sizeOf(blocks);
            spread += (rank - middle) * (rank - middle);
        }
    }
    for (const double rank : result.meanRanks)
        agreement += std::pow(sizeOf(blocks) * (rank - middle), 2);
    result.test = chiSquared(spread > 0 ? (count - 1) * agreement / spread : missingValue, count - 1);
    return result;
}

} // namespace nico
