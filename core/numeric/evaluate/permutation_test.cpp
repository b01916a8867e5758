#include "core/numeric/evaluate/permutation_test.h"

#include "core/base/sequence.h"

#include <array>

namespace nico {

ChanceTest testAgainstChance(const std::vector<int>& truth, std::vector<int> said, int mostDraws, Seed seed,
                             const Progress& progress)
{
    const auto classes = groupsOf(truth);
    // What a wrong and a right answer add to the balanced accuracy. Looking it up needs no branch.
    std::vector<std::array<double, 2>> worth(truth.size());
    double observed = 0;
    for (const auto& members : classes) {
        for (const int i : members)
            worth[i] = {0, 1.0 / sizeOf(members) / sizeOf(classes)};
        observed += static_cast<double>(std::ranges::count_if(members, [&](int i) { return said[i] == truth[i]; })) /
                    sizeOf(members);
    }
    observed /= sizeOf(classes);
    constexpr int enoughMatches = 30;
    int matches = 0;
    for (int draw = 1; draw <= mostDraws; ++draw) {
        progress.throwIfCancelled();
        // A shuffle that scores each place as it is settled. Hashing the place is far quicker than `Random`.
        const Seed ofDraw = seedFor(seed, draw);
        double shuffled = 0;
        for (int i = sizeOf(said) - 1; i >= 0; --i) {
            std::swap(said[i], said[std::uint64_t{seedFor(ofDraw, i)} * (i + 1) >> 32]);
            shuffled += worth[i][said[i] == truth[i]];
        }
        if (shuffled >= observed - 1e-10 && ++matches == enoughMatches)
            return {observed, static_cast<double>(matches) / draw};
    }
    return {observed, (matches + 1.0) / (mostDraws + 1)};
}

} // namespace nico
