#include "core/study/data/leak_checks.h"

#include "core/numeric/evaluate/metrics.h"
#include "core/numeric/summary.h"

#include <map>
#include <string_view>
#include <unordered_map>

namespace nico {
namespace {

/// The chance that two rows drawn at random have the same value.
double chanceOfEqual(const std::vector<float>& values)
{
    const auto sorted = sortedValues(values);
    double pairs = std::pow(sizeOf(values) - sizeOf(sorted), 2);
    for (auto run = sorted.begin(); run != sorted.end();) {
        const auto end = std::upper_bound(run, sorted.end(), *run);
        pairs += std::pow(end - std::exchange(run, end), 2);
    }
    return pairs / std::pow(sizeOf(values), 2);
}

} // namespace

Leak leakOf(const Dataset& data, int feature)
{
    constexpr int fewestPeople = 20, mostBins = 50, fewValues = 5;
    std::vector<float> values;
    std::vector<int> labels;
    for (const auto& rows : groupsOf(data.person)) {
        values.push_back(data.x(rows.front(), feature));
        labels.push_back(data.y[rows.front()]);
    }
    const int people = sizeOf(labels), classes = sizeOf(data.classes);
    if (people < fewestPeople)
        return Leak::None;
    const auto sorted = sortedValues(values);
    const auto sizes = tally(labels, classes);
    const bool keepsValues = data.features[feature].isCategory() || distinctIn(sorted) <= mostBins;
    const int binRows = std::max(5, people / mostBins);
    // Missing values get the bin -1.
    const auto binOf = [&](float value) {
        return std::isnan(value) ? -1
                                 : static_cast<int>(std::ranges::lower_bound(sorted, value) - sorted.begin()) /
                                       (keepsValues ? 1 : binRows);
    };
    std::map<int, std::vector<int>> counts;
    for (int i = 0; i < people; ++i)
        ++counts.try_emplace(binOf(values[i]), classes).first->second[labels[i]];

    // Each person is guessed from the others in their bin, so that many small bins earn nothing.
    double balancedAccuracy = 0;
    for (int i = 0; i < people; ++i) {
        std::vector<double> shares(classes);
        for (int k = 0; k < classes; ++k)
            shares[k] = (counts[binOf(values[i])][k] - (k == labels[i])) / std::max<double>(sizes[k], 1);
        balancedAccuracy += (shares[labels[i]] > 0 && argMax(shares) == labels[i]) / (1.0 * classes * sizes[labels[i]]);
    }
    if (balancedAccuracy >= 0.95)
        return Leak::Whole;
    if (classes == 2 && !data.features[feature].isCategory() && sizeOf(sorted) == people &&
        std::ranges::min(sizes) >= 5) {
        Predictions ranked{.truth = labels, .probabilities = Matrix(people, 2)};
        for (int i = 0; i < people; ++i)
            ranked.probabilities(i, 1) = values[i];
        if (std::abs(meanAuc(ranked) - 0.5) >= 0.49)
            return Leak::Whole;
    }
    constexpr double tooManyToMiss = 25;
    for (const auto& [bin, byClass] : counts) {
        const double inBin = std::accumulate(byClass.begin(), byClass.end(), 0.0);
        for (int k = 0; k < classes && (bin < 0 || distinctIn(sorted) <= fewValues); ++k)
            if (byClass[k] == 0 && inBin * sizes[k] / people >= tooManyToMiss)
                return Leak::Partial;
    }
    return Leak::None;
}

bool looksLikeRepeatedPeople(const Dataset& data)
{
    const auto shareAsBefore = [&](const auto& values) {
        return 1.0 * sizeOf(indicesWhere(data.rows() - 1, [&](int r) { return values[r] == values[r + 1]; })) /
               data.rows();
    };
    // One such column could just be the one that the file is sorted by, or two with the second sorted within the first.
    int sticky = 0;
    for (int f = 0; f < data.x.columns(); ++f) {
        const auto values = data.x.column(f);
        sticky += shareAsBefore(values) > 0.45 && chanceOfEqual(values) < 0.1;
    }
    return sticky >= 2 && shareAsBefore(data.y) > 0.7;
}

std::vector<int> firstEqualRows(const Dataset& data)
{
    double expectedPairs = 0.5 * data.rows() * data.rows();
    for (int f = 0; f < data.x.columns(); ++f)
        expectedPairs *= chanceOfEqual(data.x.column(f));
    std::vector<int> firsts(data.rows());
    std::vector<std::unordered_map<std::string_view, int>> seen(data.classes.size());
    int copies = 0;
    for (int r = 0; r < data.rows(); ++r) {
        const auto row = data.x.row(r);
        firsts[r] =
            seen[data.y[r]].try_emplace({reinterpret_cast<const char*>(row.data()), row.size_bytes()}, r).first->second;
        copies += firsts[r] != r;
    }
    // Real predictors are correlated, which makes equal rows commoner than this estimate; hence the wide margin.
    return copies > 50 * expectedPairs ? firsts : indices(data.rows());
}

} // namespace nico
