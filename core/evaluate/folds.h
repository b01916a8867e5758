#pragma once

#include "core/base/seed.h"

#include <vector>

namespace nico {

/// A fold for each row. A person's rows stay together, and each class is spread evenly over the folds.
std::vector<int> drawFolds(const std::vector<int>& labels, const std::vector<int>& people, int folds, Seed seed);

/// The label that most of `rows` have.
int commonestLabel(const std::vector<int>& labels, const std::vector<int>& rows);

} // namespace nico
