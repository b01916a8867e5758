#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/affine.h"
#include "core/numeric/learn/learners/learners.h"

#include <Eigen/Cholesky>

namespace nico {
namespace {

/// The covariance of centred rows, with the correlations shrunk towards zero by Ledoit and Wolf's (2004) rule.
Eigen::MatrixXd shrunkCovariance(Eigen::MatrixXd residuals)
{
    const auto rows = static_cast<double>(residuals.rows());
    const Eigen::VectorXd sd = (residuals.colwise().squaredNorm() / rows).cwiseSqrt().cwiseMax(1e-3);
    residuals *= sd.cwiseInverse().asDiagonal();
    const Eigen::MatrixXd correlation = residuals.transpose() * residuals / rows;
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(correlation.rows(), correlation.cols());
    const double distance = (correlation - identity).squaredNorm();
    const double samplingVariance =
        (residuals.rowwise().squaredNorm().squaredNorm() / rows - correlation.squaredNorm()) / rows;
    const double shrinkage = distance > 0 ? std::clamp(samplingVariance / distance, 1e-6, 1.0) : 1;
    return sd.asDiagonal() * ((1 - shrinkage) * correlation + shrinkage * identity) * sd.asDiagonal();
}

ModelPointer fitLda(const TrainingSet& training, const Settings&, Seed, const Progress&)
{
    Eigen::MatrixXd residuals = toDoubles(training.x);
    const auto counts = tally(training.y, training.classes());
    Eigen::MatrixXd means = Eigen::MatrixXd::Zero(training.classes(), residuals.cols());
    for (int r = 0; r < training.x.rows(); ++r)
        means.row(training.y[r]) += residuals.row(r) / counts[training.y[r]];
    for (int r = 0; r < training.x.rows(); ++r)
        residuals.row(r) -= means.row(training.y[r]);

    const Eigen::MatrixXd weights = shrunkCovariance(residuals).ldlt().solve(Eigen::MatrixXd(means.transpose()));
    Affine map{toMatrix(weights)};
    for (int k = 0; k < training.classes(); ++k)
        map.offsets.push_back(std::log(1.0 * counts[k] * training.classWeights[k]) -
                              means.row(k).dot(weights.col(k)) / 2);
    return std::make_shared<LinearModel>(std::move(map));
}

} // namespace

Learner ldaLearner()
{
    return {.id = "lda", .label = "LDA", .fit = fitLda, .load = LinearModel::load};
}

Learner sessionLdaLearner()
{
    return {.id = "session-lda",
            .label = "Session LDA",
            .fit = fitLda,
            .load = LinearModel::load,
            .learnsFromSessions = true};
}

} // namespace nico
