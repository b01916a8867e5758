#include "core/numeric/evaluate/permutation_test.h"

namespace nico {

Matrix certainAnswers(const std::vector<int>& predicted, int classes)
{
    Matrix answers(sizeOf(predicted), classes);
    for (int i = 0; i < answers.rows(); ++i)
        answers(i, predicted[i]) = 1;
    return answers;
}

PermutationResult permutationTest(const std::vector<int>& truth, const Matrix& answers, int maxPermutations, Seed seed,
                                  const Progress& progress)
{
    const auto classes = groupsOf(truth);
    std::vector<double> weights(truth.size());
    double observed = 0;
    for (const auto& members : classes) {
        for (const int i : members) {
            weights[i] = 1.0 / sizeOf(members) / sizeOf(classes);
            observed += weights[i] * answers(i, truth[i]);
        }
    }
    auto order = indices(sizeOf(truth));
    constexpr int enoughExceedances = 30;
    int exceedances = 0;
    for (int permutation = 1; permutation <= maxPermutations; ++permutation) {
        progress.throwIfCancelled();
        // A Fisher-Yates shuffle that scores each place as it is settled. Hashing the place is far quicker than
        // `Random`.
        const Seed permutationSeed = seedFor(seed, permutation);
        double shuffled = 0;
        for (int i = sizeOf(order) - 1; i >= 0; --i) {
            // Scales 32 random bits to 0 ... i without a division.
            const auto other = (std::uint64_t{seedFor(permutationSeed, i)} * (i + 1)) >> 32;
            std::swap(order[i], order[other]);
            shuffled += weights[i] * answers(order[i], truth[i]);
        }
        if (shuffled >= observed - 1e-10)
            ++exceedances;
        if (exceedances == enoughExceedances)
            return {observed, static_cast<double>(exceedances) / permutation};
    }
    return {observed, (exceedances + 1.0) / (maxPermutations + 1)};
}

} // namespace nico
