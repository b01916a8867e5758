#include "core/numeric/evaluate/statistics.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace nico {
namespace {

template <class Distribution, class... Dfs>
double upperTail(double statistic, Dfs... dfs)
{
    if (std::isnan(statistic) || !((dfs > 0 && std::isfinite(dfs)) && ...))
        return missingValue;
    return std::isinf(statistic) ? 0 : cdf(complement(Distribution(dfs...), std::max(statistic, 0.0)));
}

TestResult tTest(double t, double df)
{
    return {t, df, 2 * upperTail<boost::math::students_t>(std::abs(t), df)};
}

TestResult welchTest(const Summary& first, const Summary& second)
{
    const double a = first.sd * first.sd / first.count, b = second.sd * second.sd / second.count;
    const double satterthwaiteDf = (a + b) * (a + b) / (a * a / (first.count - 1) + b * b / (second.count - 1));
    return tTest((first.mean - second.mean) / std::sqrt(a + b), satterthwaiteDf);
}

struct Margins {
    std::vector<int> rows;
    std::vector<int> columns;
    int total = 0;

    explicit Margins(const Matrix& counts) : rows(counts.rows()), columns(counts.columns())
    {
        for (int r = 0; r < counts.rows(); ++r) {
            for (int c = 0; c < counts.columns(); ++c) {
                const auto count = static_cast<int>(counts(r, c));
                rows[r] += count;
                columns[c] += count;
                total += count;
            }
        }
    }

    [[nodiscard]] double expected(int row, int column) const { return 1.0 * rows[row] * columns[column] / total; }
};

/// Lists the tables that have these margins, cell by cell, and adds up those no likelier than the one observed.
class FisherSum {
public:
    explicit FisherSum(const Matrix& counts) : m_left(counts), m_logFactorials(m_left.total + 1)
    {
        for (int n = 2; n <= m_left.total; ++n)
            m_logFactorials[n] = m_logFactorials[n - 1] + std::log(n);
        double ofMargins = -m_logFactorials.back();
        for (const auto* sums : {&m_left.rows, &m_left.columns})
            for (const int sum : *sums)
                ofMargins += m_logFactorials[sum];
        m_observed = ofMargins;
        for (const float count : counts.values())
            m_observed -= m_logFactorials[static_cast<int>(count)];
        fill(0, 0, ofMargins);
    }

    [[nodiscard]] double p() const { return m_cellsToSpend > 0 ? std::min(m_sum, 1.0) : missingValue; }

private:
    void fill(int row, int column, double logChance)
    {
        if (row == sizeOf(m_left.rows)) {
            m_sum += logChance <= m_observed + 1e-7 ? std::exp(logChance) : 0;
            return;
        }
        int &inRow = m_left.rows[row], &inColumn = m_left.columns[column];
        const int inLaterColumns = std::accumulate(m_left.columns.begin() + column + 1, m_left.columns.end(), 0);
        const int fewest = std::max(inRow - inLaterColumns, 0), most = std::min(inRow, inColumn);
        const bool endsRow = column + 1 == sizeOf(m_left.columns);
        for (int count = fewest; count <= most && --m_cellsToSpend > 0; ++count) {
            inRow -= count;
            inColumn -= count;
            fill(endsRow ? row + 1 : row, endsRow ? 0 : column + 1, logChance - m_logFactorials[count]);
            inRow += count;
            inColumn += count;
        }
    }

    Margins m_left;
    std::vector<double> m_logFactorials;
    double m_observed = 0;
    double m_sum = 0;
    int m_cellsToSpend = 2'000'000;
};

} // namespace

TestResult chiSquared(double statistic, double df)
{
    return {statistic, df, upperTail<boost::math::chi_squared>(statistic, df)};
}

std::pair<double, double> wilsonInterval(int successes, int cases)
{
    if (cases == 0)
        return {missingValue, missingValue};
    constexpr double z = z95;
    const double centre = successes + z * z / 2, denominator = cases + z * z;
    const double margin = z * std::sqrt(1.0 * successes * (cases - successes) / cases + z * z / 4);
    return {std::max((centre - margin) / denominator, 0.0), std::min((centre + margin) / denominator, 1.0)};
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
    if (groups.size() == 2)
        return welchTest(groups[0], groups[1]);

    double count = 0, sum = 0, between = 0, within = 0;
    for (const Summary& group : groups) {
        count += group.count;
        sum += group.count * group.mean;
    }
    for (const Summary& group : groups) {
        between += group.count * std::pow(group.mean - sum / count, 2);
        within += group.count > 1 ? (group.count - 1) * group.sd * group.sd : 0;
    }
    const double dfBetween = sizeOf(groups) - 1.0, dfWithin = count - sizeOf(groups);
    const double f = between / dfBetween / (within / dfWithin);
    return {f, dfBetween, upperTail<boost::math::fisher_f>(f, dfBetween, dfWithin)};
}

TestResult pairedTTest(const std::vector<double>& differences)
{
    const Summary all = summarise(differences);
    return tTest(all.mean / all.sd * std::sqrt(all.count), all.count - 1.0);
}

TestResult chiSquareTest(const Matrix& counts)
{
    const Margins margins(counts);
    double statistic = 0;
    for (int r = 0; r < counts.rows(); ++r)
        for (int c = 0; c < counts.columns(); ++c)
            if (const double expected = margins.expected(r, c); expected > 0)
                statistic += std::pow(counts(r, c) - expected, 2) / expected;
    const auto dfOf = [](const auto& sums) { return std::max(sizeOf(sums) - std::ranges::count(sums, 0) - 1.0, 0.0); };
    return chiSquared(statistic, dfOf(margins.rows) * dfOf(margins.columns));
}

bool suitsChiSquare(const Matrix& counts)
{
    const Margins margins(counts);
    for (int r = 0; r < counts.rows(); ++r)
        for (int c = 0; c < counts.columns(); ++c)
            if (const double expected = margins.expected(r, c); expected > 0 && expected < 5)
                return false;
    return true;
}

double fisherP(const Matrix& counts)
{
    return FisherSum(counts).p();
}

TestResult correlate(const std::vector<double>& a, const std::vector<double>& b)
{
    const auto complete = indicesWhere(sizeOf(a), [&](int i) { return !std::isnan(a[i] + b[i]); });
    const Summary first = summarise(pick(a, complete)), second = summarise(pick(b, complete));
    double products = 0;
    for (const int i : complete)
        products += (a[i] - first.mean) * (b[i] - second.mean);
    const double r = std::clamp(products / (first.count - 1) / (first.sd * second.sd), -1.0, 1.0);
    const double df = first.count - 2.0;
    return {r, df, tTest(r * std::sqrt(df / (1 - r * r)), df).p};
}

FriedmanResult friedmanTest(const Samples& blocks)
{
    const double count = sizeOf(blocks.front()), meanRank = (count + 1) / 2;
    FriedmanResult result{{}, std::vector<double>(blocks.front().size())};
    double totalSquares = 0, betweenSquares = 0;
    for (const auto& block : blocks) {
        for (int i = 0; i < sizeOf(block); ++i) {
            const double rank = std::ranges::count_if(block, [&](double other) { return other > block[i]; }) +
                                (std::ranges::count(block, block[i]) + 1) / 2.0;
            result.meanRanks[i] += rank / sizeOf(blocks);
            totalSquares += (rank - meanRank) * (rank - meanRank);
        }
    }
    for (const double rank : result.meanRanks)
        betweenSquares += std::pow(sizeOf(blocks) * (rank - meanRank), 2);
    result.test = chiSquared(totalSquares > 0 ? (count - 1) * betweenSquares / totalSquares : missingValue, count - 1);
    return result;
}

} // namespace nico
