#pragma once

#include "core/base/progress.h"
#include "core/numeric/matrix.h"
#include "core/numeric/seed.h"

namespace nico {

struct PermutationResult {
    /// What the entries give their true class, averaged within each class and then over the classes in `truth`.
    double score;
    double p;
};

/// How often shuffled `answers` score as well against `truth` as the real ones. An answer is a row with a share for
/// each class; if each gives all to one class, the score is the balanced accuracy. Entries must be independent: one a
/// person. Permutations stop early once the p-value is plainly large (Besag and Clifford 1991), and it is never below
/// 1 / (`maxPermutations` + 1).
PermutationResult permutationTest(const std::vector<int>& truth, const Matrix& answers, int maxPermutations, Seed seed,
                                  const Progress& progress = {});

/// Answers that give all to the class that was predicted.
Matrix certainAnswers(const std::vector<int>& predicted, int classes);

} // namespace nico
