#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/trees/tree_grower.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"

namespace nico {
namespace {

ModelPointer fitForest(const TrainingSet& training, const Settings& settings, Seed seed, const Progress& progress)
{
    const auto columns = rankColumns(training.x);
    TreeOptions options = TreeOptions::from(settings);
    options.featuresPerSplit = std::max(1, static_cast<int>(std::sqrt(training.x.columns())));
    std::vector<Tree> trees(settings.integer("trees"));
    Matrix treeImportances(sizeOf(trees), training.x.columns());
    const auto grow = [&](int t) {
        Random random(seedFor(seed, t));
        std::vector<float> weights(training.y.size());
        for (size_t draw = 0; draw < weights.size(); ++draw) {
            const int row = random.below(sizeOf(weights));
            weights[row] += training.classWeights[training.y[row]];
        }
        trees[t] = growTree(columns, training, weights, options, random.below(INT32_MAX), treeImportances.row(t));
    };
    parallelFor(sizeOf(trees), grow, progress.quiet());
    std::vector<float> importances(treeImportances.columns());
    for (int t = 0; t < treeImportances.rows(); ++t)
        std::ranges::transform(importances, treeImportances.row(t), importances.begin(), std::plus());
    return std::make_shared<TreeEnsemble>(std::move(trees), TreeEnsemble::Output::Probabilities,
                                          std::move(importances));
}

} // namespace

Learner forestLearner()
{
    return {.id = "forest",
            .label = "Random forest",
            .defaults = {{{"trees", 100.0}, {"criterion", "gini"}, {"depth", 0.0}, {"leaf_rows", 1.0}}},
            .fit = fitForest,
            .load = TreeEnsemble::load,
            .hasStagedPredictions = true};
}

} // namespace nico
