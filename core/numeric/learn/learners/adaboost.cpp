#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/trees/tree_grower.h"

#include <cmath>

namespace nico {
namespace {

// SAMME (Zhu and others 2009) on stumps. Each adds its weight, alpha, to the log-odds of the class that it picks.
ModelPointer fitAdaBoost(const TrainingSet& training, const Settings& settings, Seed seed, const Progress& progress)
{
    const auto columns = rankColumns(training.x);
    const int classes = training.classes();
    std::vector<float> weights = rowWeightsOf(training), importances(columns.size());
    std::vector<Tree> stumps;
    while (sizeOf(stumps) < settings.integer("trees")) {
        progress.throwIfCancelled();
        Tree stump = growTree(columns, training, weights, {.maxDepth = 1}, seedFor(seed, sizeOf(stumps)), importances);
        const auto misclassified = indicesWhere(
            sizeOf(weights), [&](int r) { return argMax(stump.leafFor(training.x.row(r))) != training.y[r]; });
        const auto wrongWeights = pick(weights, misclassified);
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        const double error =
            std::clamp(std::accumulate(wrongWeights.begin(), wrongWeights.end(), 0.0) / total, 1e-6, 1 - 1e-6);
        const double alpha = std::max(std::log((1 - error) / error * (classes - 1)), 0.0);
        for (int leaf = 0; leaf < stump.leaves.rows(); ++leaf) {
            const int picked = argMax(stump.leaves.row(leaf));
            std::ranges::fill(stump.leaves.row(leaf), 0);
            stump.leaves(leaf, picked) = static_cast<float>(alpha / (classes - 1));
        }
        stumps.push_back(std::move(stump));
        if (misclassified.empty() || alpha == 0)
            break;
        for (const int r : misclassified)
            weights[r] *= static_cast<float>(std::exp(alpha));
        for (float& weight : weights)
            weight /= static_cast<float>(total);
    }
    return std::make_shared<TreeEnsemble>(std::move(stumps), TreeEnsemble::Output::LogOdds, std::move(importances));
}

} // namespace

Learner adaBoostLearner()
{
    return {.id = "adaboost",
            .label = "AdaBoost",
            .defaults = {{{"trees", 100.0}}},
            .fit = fitAdaBoost,
            .load = TreeEnsemble::load};
}

} // namespace nico
