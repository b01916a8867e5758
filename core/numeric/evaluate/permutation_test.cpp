#include "core/numeric/evaluate/permutation_test.h"

#include "core/base/sequence.h"

#include <array>

namespace nico {

PermutationResult permutationTest(const std::vector<int>& truth, std::vector<int> predicted, int maxPermutations,
                                  Seed seed, const Progress& progress)
{
    const auto classes = groupsOf(truth);
    // What a wrong and a right answer add to the balanced accuracy. Looking it up needs no branch.
    std::vector<std::array<double, 2>> credit(truth.size());
    double observed = 0;
    for (const auto& members : classes) {
        for (const int i : members)
            credit[i] = {0, 1.0 / sizeOf(members) / sizeOf(classes)};
        observed +=
            static_cast<double>(std::ranges::count_if(members, [&](int i) { return predicted[i] == truth[i]; })) /
            sizeOf(members);
    }
    observed /= sizeOf(classes);
    constexpr int enoughExceedances = 30;
    int exceedances = 0;
    for (int permutation = 1; permutation <= maxPermutations; ++permutation) {
        progress.throwIfCancelled();
        // A Fisher-Yates shuffle that scores each place as it is settled. Hashing the place is far quicker than
        // `Random`.
        const Seed permutationSeed = seedFor(seed, permutation);
        double shuffled = 0;
        for (int i = sizeOf(predicted) - 1; i >= 0; --i) {
            // Scales 32 random bits to 0 ... i without a division.
            const auto other = (std::uint64_t{seedFor(permutationSeed, i)} * (i + 1)) >> 32;
            std::swap(predicted[i], predicted[other]);
            shuffled += credit[i][predicted[i] == truth[i]];
        }
        if (shuffled >= observed - 1e-10)
            ++exceedances;
        if (exceedances == enoughExceedances)
            return {observed, static_cast<double>(exceedances) / permutation};
    }
    return {observed, (exceedances + 1.0) / (maxPermutations + 1)};
}

} // namespace nico
