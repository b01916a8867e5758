#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/trees/tree_grower.h"

namespace nico {
namespace {

ModelPointer fitTree(const TrainingSet& training, const Settings& settings, Seed seed, const Progress&)
{
    std::vector<float> importances(training.x.columns());
    std::vector trees{growTree(rankColumns(training.x), training, rowWeightsOf(training), TreeOptions::from(settings),
                               seed, importances)};
    return std::make_shared<TreeEnsemble>(std::move(trees), TreeEnsemble::Output::Probabilities,
                                          std::move(importances));
}

} // namespace

Learner treeLearner()
{
    return {.id = "tree",
            .label = "Decision tree",
            .defaults = {{{"criterion", "gini"}, {"depth", 0.0}, {"leaf_rows", 1.0}}},
            .fit = fitTree,
            .load = TreeEnsemble::load};
}

} // namespace nico
