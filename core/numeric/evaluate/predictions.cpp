#include "core/numeric/evaluate/predictions.h"

namespace nico {

Predictions Predictions::subset(const std::vector<int>& picked) const
{
    return {pick(row, picked), pick(person, picked), pick(fold, picked), pick(truth, picked),
            probabilities.pickRows(picked)};
}

Predictions Predictions::averaged(const std::vector<std::vector<int>>& groups) const
{
    std::vector<int> firsts(groups.size());
    std::ranges::transform(groups, firsts.begin(), [](const auto& group) { return group.front(); });
    Predictions result = subset(firsts);
    for (int g = 0; g < sizeOf(groups); ++g) {
        for (int k = 0; k < classes(); ++k) {
            double sum = 0;
            for (const int i : groups[g])
                sum += probabilities(i, k);
            result.probabilities(g, k) = static_cast<float>(sum / sizeOf(groups[g]));
        }
    }
    return result;
}

int Decision::classOf(std::span<const float> probabilities) const
{
    if (positive >= 0)
        return probabilities[positive] > threshold ? positive : 1 - positive;
    if (weights.empty())
        return argMax(probabilities);
    return std::ranges::max(indices(sizeOf(weights)), {}, [&](int k) { return weights[k] * probabilities[k]; });
}

} // namespace nico
