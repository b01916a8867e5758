#pragma once

#include "core/numeric/learn/dataset.h"
#include "core/numeric/seed.h"

#include <vector>

namespace nico {

/// A fold for each row. A person's rows stay together, and each class is spread evenly over the folds.
std::vector<int> stratifiedGroupFolds(const std::vector<int>& labels, const std::vector<int>& people, int folds,
                                      Seed seed);

/// Puts about `shares[i]` of each class's people into part i, and at least one if the class can spare one.
/// The rest go into the part after the last.
std::vector<int> stratifiedGroupSplit(const std::vector<int>& labels, const std::vector<int>& people,
                                      const std::vector<double>& shares, Seed seed);

struct TrainTestRows {
    std::vector<int> train;
    std::vector<int> test;
};

/// For each fold that has rows, those outside it and those in it.
std::vector<TrainTestRows> splitsOf(const std::vector<int>& folds);

/// For each group of rows, the label among its own that the fewest rows have. So a rare outcome is spread evenly, also
/// where it is nobody's usual one.
std::vector<int> rarestLabels(const std::vector<int>& labels, const std::vector<std::vector<int>>& groups);

/// For each class, the people who have a row of it.
std::vector<int> countPeople(const Dataset& data);

} // namespace nico
