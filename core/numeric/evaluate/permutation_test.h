#pragma once

#include "core/base/progress.h"
#include "core/numeric/seed.h"

#include <vector>

namespace nico {

struct PermutationResult {
    double balancedAccuracy;
    double p;
};

/// How often shuffled `predicted` agrees with `truth` as well as the real one, by balanced accuracy over the classes in
/// `truth`. Entries must be independent: one a person. Permutations stop early once the p-value is plainly large
/// (Besag and Clifford 1991), and it is never below 1 / (`maxPermutations` + 1).
PermutationResult permutationTest(const std::vector<int>& truth, std::vector<int> predicted, int maxPermutations,
                                  Seed seed, const Progress& progress = {});

} // namespace nico
