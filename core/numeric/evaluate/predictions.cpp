#include "core/numeric/evaluate/predictions.h"

#include "core/numeric/learn/folds.h"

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

Predictions Predictions::perPerson() const
{
    auto groups = groupsOf(person);
    for (auto& group : groups)
        std::erase_if(group, [&, label = majorityLabel(truth, group)](int i) { return truth[i] != label; });
    return averaged(groups);
}

} // namespace nico
