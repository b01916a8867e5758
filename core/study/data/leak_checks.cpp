#include "core/study/data/leak_checks.h"

#include "core/numeric/evaluate/metrics.h"
#include "core/numeric/summary.h"

#include <map>
#include <string_view>
#include <unordered_map>

namespace nico {
namespace {

/// For each bin of a feature's values, the people of each class in it.
using BinCounts = std::map<int, std::vector<int>>;
constexpr int missingBin = -1;

/// The balanced accuracy of guessing each person from the others in their bin, so that many small bins earn nothing.
double leaveOneOutAccuracy(const BinCounts& counts, const std::vector<int>& bins, const std::vector<int>& labels,
                           const std::vector<int>& classSizes)
{
    const int classes = sizeOf(classSizes);
    double accuracy = 0;
    for (int i = 0; i < sizeOf(labels); ++i) {
        std::vector<int> others = counts.at(bins[i]);
        --others[labels[i]];
        std::vector<double> shares(classes);
        for (int k = 0; k < classes; ++k)
            shares[k] = others[k] / std::max<double>(classSizes[k], 1);
        if (shares[labels[i]] > 0 && argMax(shares) == labels[i])
            accuracy += 1 / (1.0 * classes * classSizes[labels[i]]);
    }
    return accuracy;
}

/// Whether a class is absent from a bin in which many of its people were to be expected.
bool rulesOutClass(const std::vector<int>& inBin, const std::vector<int>& classSizes, int people)
{
    constexpr double minExpected = 25;
    const double binSize = std::accumulate(inBin.begin(), inBin.end(), 0.0);
    return std::ranges::any_of(indices(sizeOf(inBin)),
                               [&](int k) { return inBin[k] == 0 && binSize * classSizes[k] / people >= minExpected; });
}

} // namespace

double univariateAuc(const std::vector<float>& values, const std::vector<int>& labels)
{
    Predictions ranked{.truth = labels, .probabilities = Matrix(sizeOf(values), 2)};
    for (int i = 0; i < sizeOf(values); ++i)
        ranked.probabilities(i, 1) = values[i];
    return meanAuc(ranked);
}

Leak leakOf(const Dataset& data, int feature)
{
    constexpr int minPeople = 20, maxBins = 50, fewValues = 5;
    std::vector<float> values;
    std::vector<int> labels;
    for (const auto& rows : groupsOf(data.person)) {
        values.push_back(data.x(rows.front(), feature));
        labels.push_back(data.y[rows.front()]);
    }
    const int people = sizeOf(labels), classes = sizeOf(data.classes);
    if (people < minPeople)
        return Leak::None;
    const auto sorted = sortedValues(values);
    const auto classSizes = tally(labels, classes);
    const bool isCategory = data.features[feature].isCategory();
    const int distinct = distinctIn(sorted);
    const int binRows = isCategory || distinct <= maxBins ? 1 : std::max(5, people / maxBins);
    std::vector<int> bins(people);
    BinCounts counts;
    for (int i = 0; i < people; ++i) {
        const auto rank = static_cast<int>(std::ranges::lower_bound(sorted, values[i]) - sorted.begin());
        bins[i] = std::isnan(values[i]) ? missingBin : rank / binRows;
        counts[bins[i]].resize(classes);
        ++counts[bins[i]][labels[i]];
    }

    if (leaveOneOutAccuracy(counts, bins, labels, classSizes) >= 0.95)
        return Leak::Whole;
    const bool hasAuc = classes == 2 && !isCategory && sizeOf(sorted) == people && std::ranges::min(classSizes) >= 5;
    if (hasAuc && std::abs(univariateAuc(values, labels) - 0.5) >= 0.49)
        return Leak::Whole;
    for (const auto& [bin, inBin] : counts)
        if ((bin == missingBin || distinct <= fewValues) && rulesOutClass(inBin, classSizes, people))
            return Leak::Partial;
    return Leak::None;
}

bool looksLikeRepeatedPeople(const Dataset& data)
{
    const auto repeatRate = [&](const auto& values) {
        return 1.0 * sizeOf(indicesWhere(data.rows() - 1, [&](int r) { return values[r] == values[r + 1]; })) /
               data.rows();
    };
    // One such column could just be the one that the file is sorted by, or two with the second sorted within the first.
    int repeatingColumns = 0;
    for (int f = 0; f < data.x.columns(); ++f) {
        const auto values = data.x.column(f);
        if (repeatRate(values) > 0.45 && chanceOfEqual(values) < 0.1)
            ++repeatingColumns;
    }
    return repeatingColumns >= 2 && repeatRate(data.y) > 0.7;
}

std::vector<int> firstEqualRows(const Dataset& data)
{
    double expectedPairs = 0.5 * data.rows() * data.rows();
    for (int f = 0; f < data.x.columns(); ++f)
        expectedPairs *= chanceOfEqual(data.x.column(f));
    std::vector<int> firsts(data.rows());
    std::vector<std::unordered_map<std::string_view, int>> seen(data.classes.size());
    int duplicates = 0;
    for (int r = 0; r < data.rows(); ++r) {
        const auto row = data.x.row(r);
        const std::string_view bytes(reinterpret_cast<const char*>(row.data()), row.size_bytes());
        const auto [first, isNew] = seen[data.y[r]].try_emplace(bytes, r);
        firsts[r] = first->second;
        if (!isNew)
            ++duplicates;
    }
    // Real predictors are correlated, which makes equal rows commoner than this estimate; hence the wide margin.
    return duplicates > 50 * expectedPairs ? firsts : indices(data.rows());
}

} // namespace nico
