#pragma once

#include "core/numeric/learn/trees/ranked_columns.h"
#include "core/numeric/learn/trees/tree.h"

namespace nico {

struct TreeOptions {
    bool entropy = false; ///< Otherwise Gini impurity.
    int maxDepth = 0;     ///< 0 for no limit.
    int minLeafRows = 1;
    int featuresPerSplit = 0; ///< 0 for all of them.

    /// Reads "criterion", "depth" and "leaf_rows".
    static TreeOptions from(const Settings& settings);
};

/// Grows a CART classification tree whose leaves hold class shares. Rows of weight 0 are left out.
/// Each split's drop in impurity is added to its feature's entry in `importances`.
Tree growTree(const std::vector<RankedColumn>& columns, const TrainingSet& training, std::span<const float> rowWeights,
              const TreeOptions& options, Seed seed, std::span<float> importances);

/// Each row's class weight.
std::vector<float> rowWeightsOf(const TrainingSet& training);

} // namespace nico
