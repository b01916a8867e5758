#include "core/numeric/evaluate/shapley.h"

#include "core/numeric/random.h"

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
    // Every walk starts at a background row and ends at the row itself, so those are predicted only once.
    Matrix mixtures = background;
    mixtures.appendRow(row);
    struct Switch {
        int feature;
        int from, to; ///< In `mixtures`.
    };
    std::vector<Switch> switches;
    for (int walk = 0; walk < walks; ++walk) {
        if (walk % 2 == 0)
            random.shuffle(order);
        else
            std::ranges::reverse(order);
        int at = walk / 2 % background.rows();
        std::vector mixture(background.row(at).begin(), background.row(at).end());
        auto left = std::ranges::count_if(order, [&](int f) { return mixture[f] != row[f]; });
        for (const int f : order) {
            if (std::exchange(mixture[f], row[f]) == row[f])
                continue;
            const int next = --left == 0 ? background.rows() : mixtures.rows();
            if (left > 0)
                mixtures.appendRow(mixture);
            switches.push_back({f, std::exchange(at, next), next});
        }
    }
    const auto outputs = predict(mixtures);
    std::vector<double> values(row.size());
    for (const Switch& step : switches)
        values[step.feature] += (static_cast<double>(outputs[step.to]) - outputs[step.from]) / walks;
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
