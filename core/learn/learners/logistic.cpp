#include "core/base/eigen_view.h"
#include "core/base/minimise.h"
#include "core/learn/affine.h"
#include "core/learn/learners/learners.h"

namespace nico {
namespace {

// With an L2 penalty of 1 / C on the weights. Of two classes the first keeps a logit of zero, as in scikit-learn.
ModelPointer fitLogistic(const TrainingSet& training, const Settings& settings, Seed, const Progress& progress)
{
    const int rows = training.x.rows(), inputs = training.x.columns(), classes = training.classes();
    const int free = classes == 2 ? 1 : classes;
    Eigen::MatrixXd x(rows, inputs + 1);
    x << toDoubles(training.x), Eigen::VectorXd::Ones(rows);
    const double penalty = 1 / settings.number("c");
    Eigen::MatrixXd logits(rows, classes);

    const auto loss = [&](std::span<const double> parameters, std::span<double> slopes) {
        progress.throwIfCancelled();
        const Eigen::Map<const Eigen::MatrixXd> weights(parameters.data(), inputs + 1, free);
        logits.col(0).setZero();
        for (int k = 0; k < free; ++k)
            logits.col(classes - free + k).noalias() = x * weights.col(k);
        logits.colwise() -= Eigen::VectorXd(logits.rowwise().maxCoeff());
        Eigen::MatrixXd excess = logits.array().exp();
        double value = penalty / 2 * weights.topRows(inputs).squaredNorm();
        for (int r = 0; r < rows; ++r) {
            const double total = excess.row(r).sum(), weight = training.classWeights[training.y[r]];
            value += weight * (std::log(total) - logits(r, training.y[r]));
            excess.row(r) *= weight / total;
            excess(r, training.y[r]) -= weight;
        }
        Eigen::Map<Eigen::MatrixXd> gradient(slopes.data(), inputs + 1, free);
        for (int k = 0; k < free; ++k)
            gradient.col(k).noalias() = x.transpose() * excess.col(classes - free + k);
        gradient.topRows(inputs) += penalty * weights.topRows(inputs);
        gradient /= rows;
        return value / rows;
    };
    const auto best = minimise(loss, std::vector<double>(static_cast<size_t>(inputs + 1) * free), 1e-9);
    Eigen::MatrixXd all = Eigen::MatrixXd::Zero(inputs + 1, classes);
    all.rightCols(free) = Eigen::Map<const Eigen::MatrixXd>(best.data(), inputs + 1, free);
    const Eigen::RowVectorXd offsets = all.row(inputs);
    return std::make_shared<LinearModel>(Affine{toMatrix(all.topRows(inputs)), {offsets.begin(), offsets.end()}});
}

} // namespace

Learner logisticLearner()
{
    return {.id = "logistic",
            .label = "Logistic regression",
            .defaults = {{{"c", 1.0}}},
            .fit = fitLogistic,
            .load = LinearModel::load};
}

} // namespace nico
