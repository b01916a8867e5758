#include "core/evaluate/shapley.h"

#include "core/base/random.h"

#include <bit>

namespace nico {
namespace {

std::vector<double> exactShapley(const Predictor& predict, std::span<const float> row, const Matrix& background)
{
    const int features = sizeOf(row);
    const unsigned coalitions = 1U << features;
    Matrix mixtures(0, features);
    for (unsigned present = 0; present < coalitions; ++present) {
        for (int b = 0; b < background.rows(); ++b) {
            mixtures.appendRow(background.row(b));
            for (int f = 0; f < features; ++f)
                if (present >> f & 1)
                    mixtures(mixtures.rows() - 1, f) = row[f];
        }
    }
    const auto outputs = predict(mixtures);
    std::vector<double> worth(coalitions), values(features);
    for (int i = 0; i < sizeOf(outputs); ++i)
        worth[i / background.rows()] += static_cast<double>(outputs[i]) / background.rows();
    // The share of orders in which exactly one given set of `size` features comes before a feature.
    std::vector<double> weights{1.0 / features};
    for (int size = 1; size < features; ++size)
        weights.push_back(weights.back() * size / (features - size));
    for (unsigned present = 0; present < coalitions; ++present)
        for (int f = 0; f < features; ++f)
            if (!(present >> f & 1))
                values[f] += weights[std::popcount(present)] * (worth[present | 1U << f] - worth[present]);
    return values;
}

std::vector<double> sampledShapley(const Predictor& predict, std::span<const float> row, const Matrix& background,
                                   int orders, Seed seed)
{
    Random random(seed);
    const int walks = 2 * orders * background.rows();
    auto order = indices(sizeOf(row));
    Matrix mixtures(0, sizeOf(row));
    // For each mixture, the feature that has just been switched to the row's value; -1 where a walk starts.
    std::vector<int> switched;
    for (int walk = 0; walk < walks; ++walk) {
        if (walk % 2 == 0)
            random.shuffle(order);
        else
            std::ranges::reverse(order);
        const auto start = background.row(walk / 2 % background.rows());
        std::vector mixture(start.begin(), start.end());
        mixtures.appendRow(mixture);
        switched.push_back(-1);
        for (const int f : order) {
            if (std::exchange(mixture[f], row[f]) != row[f]) {
                mixtures.appendRow(mixture);
                switched.push_back(f);
            }
        }
    }
    const auto outputs = predict(mixtures);
    std::vector<double> values(row.size());
    for (int i = 0; i < sizeOf(outputs); ++i)
        if (switched[i] >= 0)
            values[switched[i]] += (static_cast<double>(outputs[i]) - outputs[i - 1]) / walks;
    return values;
}

} // namespace

std::vector<double> shapleyValues(const Predictor& predict, std::span<const float> row, const Matrix& background,
                                  int orders, Seed seed)
{
    return sizeOf(row) <= exactShapleyFeatures ? exactShapley(predict, row, background)
                                               : sampledShapley(predict, row, background, orders, seed);
}

} // namespace nico
