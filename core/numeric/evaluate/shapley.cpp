#include "core/numeric/evaluate/shapley.h"

#include "core/numeric/random.h"

#include <bit>

namespace nico {
namespace {

std::vector<double> exactShapley(const Predictor& predict, std::span<const float> row, const Matrix& background)
{
    const int features = sizeOf(row);
    const unsigned coalitions = 1U << features;
    Matrix hybrids(0, features);
    for (unsigned coalition = 0; coalition < coalitions; ++coalition) {
        for (int b = 0; b < background.rows(); ++b) {
            hybrids.appendRow(background.row(b));
            for (int f = 0; f < features; ++f)
                if (coalition >> f & 1)
                    hybrids(hybrids.rows() - 1, f) = row[f];
        }
    }
    const auto outputs = predict(hybrids);
    std::vector<double> coalitionValues(coalitions), values(features);
    for (int i = 0; i < sizeOf(outputs); ++i)
        coalitionValues[i / background.rows()] += static_cast<double>(outputs[i]) / background.rows();
    // The share of permutations in which exactly one given set of `size` features comes before a feature.
    std::vector<double> weights{1.0 / features};
    for (int size = 1; size < features; ++size)
        weights.push_back(weights.back() * size / (features - size));
    for (unsigned coalition = 0; coalition < coalitions; ++coalition)
        for (int f = 0; f < features; ++f)
            if (!(coalition >> f & 1))
                values[f] += weights[std::popcount(coalition)] *
                             (coalitionValues[coalition | 1U << f] - coalitionValues[coalition]);
    return values;
}

std::vector<double> sampledShapley(const Predictor& predict, std::span<const float> row, const Matrix& background,
                                   int permutationPairs, Seed seed)
{
    Random random(seed);
    const int permutations = 2 * permutationPairs * background.rows();
    auto order = indices(sizeOf(row));
    // Every permutation starts at a background row and ends at the row itself, so those are predicted only once.
    Matrix hybrids = background;
    const int explainedRow = hybrids.rows();
    hybrids.appendRow(row);
    struct Marginal {
        int feature;
        int from, to; ///< In `hybrids`.
    };
    std::vector<Marginal> marginals;
    for (int permutation = 0; permutation < permutations; ++permutation) {
        if (permutation % 2 == 0)
            random.shuffle(order);
        else
            std::ranges::reverse(order);
        int current = permutation / 2 % background.rows();
        std::vector hybrid(background.row(current).begin(), background.row(current).end());
        auto differing = std::ranges::count_if(order, [&](int f) { return hybrid[f] != row[f]; });
        for (const int f : order) {
            if (hybrid[f] == row[f])
                continue;
            hybrid[f] = row[f];
            int next = explainedRow;
            if (--differing > 0) {
                next = hybrids.rows();
                hybrids.appendRow(hybrid);
            }
            marginals.push_back({.feature = f, .from = current, .to = next});
            current = next;
        }
    }
    const auto outputs = predict(hybrids);
    std::vector<double> values(row.size());
    for (const Marginal& step : marginals)
        values[step.feature] += (static_cast<double>(outputs[step.to]) - outputs[step.from]) / permutations;
    return values;
}

} // namespace

std::vector<double> shapleyValues(const Predictor& predict, std::span<const float> row, const Matrix& background,
                                  int permutationPairs, Seed seed)
{
    return sizeOf(row) <= exactShapleyFeatures ? exactShapley(predict, row, background)
                                               : sampledShapley(predict, row, background, permutationPairs, seed);
}

} // namespace nico
