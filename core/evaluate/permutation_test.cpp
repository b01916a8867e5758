#include "core/evaluate/permutation_test.h"

#include "core/base/random.h"
#include "core/base/sequence.h"

namespace nico {

ChanceTest testAgainstChance(const std::vector<int>& truth, std::vector<int> said, int mostDraws, Seed seed,
                             const Progress& progress)
{
    const auto classes = groupsOf(truth);
    const auto balancedAccuracy = [&] {
        double sum = 0;
        for (const auto& members : classes)
            sum += static_cast<double>(std::ranges::count_if(members, [&](int i) { return said[i] == truth[i]; })) /
                   sizeOf(members);
        return sum / sizeOf(classes);
    };
    const double observed = balancedAccuracy();
    constexpr int enoughMatches = 30;
    Random random(seed);
    int matches = 0;
    for (int draw = 1; draw <= mostDraws; ++draw) {
        progress.throwIfCancelled();
        random.shuffle(said);
        if (balancedAccuracy() >= observed - 1e-12 && ++matches == enoughMatches)
            return {observed, static_cast<double>(matches) / draw};
    }
    return {observed, (matches + 1.0) / (mostDraws + 1)};
}

} // namespace nico
