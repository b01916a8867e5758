#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/trees/gradient_tree.h"

namespace nico {
namespace {

// Each round adds one tree for each class, or for two classes one tree in all.
ModelPointer fitBoosting(const TrainingSet& training, const Settings& settings, Seed, const Progress& progress)
{
    const int rows = training.x.rows(), classes = training.classes();
    const auto rate = static_cast<float>(settings.number("rate"));
    GradientTreeGrower grower(training.x, settings.integer("depth"), settings.integer("leaf_rows"));
    const auto counts = tally(training.y, classes);
    Eigen::RowVectorXf logPriors(classes);
    for (int k = 0; k < classes; ++k)
        logPriors[k] = std::log(training.classWeights[k] * counts[k]);
    Eigen::ArrayXXf scores = logPriors.replicate(rows, 1), p(rows, classes),
                    oneHot = Eigen::ArrayXXf::Zero(rows, classes);
    for (int r = 0; r < rows; ++r)
        oneHot(r, training.y[r]) = 1;
    const auto weights = pick(training.classWeights, training.y);

    std::vector<Tree> trees;
    std::vector<GradientPair> gradients(rows);
    std::vector<float> leafValues(rows), importances(training.x.columns());
    for (int round = 0; round < settings.integer("trees"); ++round) {
        progress.throwIfCancelled();
        if (classes == 2) {
            p.col(1) = (scores.col(1) - scores.col(0)).logistic();
        } else {
            p = (scores.colwise() - scores.rowwise().maxCoeff()).exp();
            p.colwise() /= p.rowwise().sum().eval();
        }
        for (int k = classes == 2 ? 1 : 0; k < classes; ++k) {
            // With several classes moving at once, the Hessian is raised as Friedman (2001) does.
            const float hessianFactor = classes == 2 ? 1 : classes / (classes - 1.0F);
            for (int r = 0; r < rows; ++r)
                gradients[r] = {.gradient = weights[r] * (p(r, k) - oneHot(r, k)),
                                .hessian = weights[r] * hessianFactor * p(r, k) * (1 - p(r, k))};
            Tree tree = grower.grow(gradients, leafValues, importances);
            scores.col(k) += rate * Eigen::Map<Eigen::ArrayXf>(leafValues.data(), rows);
            Matrix leaves(tree.leaves.rows(), classes);
            view(leaves).col(k) = rate * view(tree.leaves).col(0);
            if (trees.empty())
                view(leaves).rowwise() += logPriors;
            trees.push_back({std::move(tree.nodes), std::move(leaves)});
        }
    }
    return std::make_shared<TreeEnsemble>(std::move(trees), TreeEnsemble::Output::LogOdds, std::move(importances));
}

} // namespace

Learner boostingLearner()
{
    return {.id = "boosting",
            .label = "Boosted trees",
            .defaults = {{{"trees", 200.0}, {"rate", 0.05}, {"depth", 3.0}, {"leaf_rows", 20.0}}},
            .fit = fitBoosting,
            .load = TreeEnsemble::load,
            .hasStagedPredictions = true};
}

} // namespace nico
