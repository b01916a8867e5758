#include "core/numeric/evaluate/likelihood.h"

#include "core/base/sequence.h"
#include "core/numeric/minimise.h"

#include <Eigen/Cholesky>

namespace nico {
namespace {

/// Keeps every step finite, and leaves what cannot be estimated with a huge standard error.
constexpr double faintRidge = 1e-6;

/// For one trial of each row of an exponential family: its cumulant function and the first two derivatives.
struct Moments {
    Eigen::ArrayXd cumulant;
    Eigen::ArrayXd mean;
    Eigen::ArrayXd variance;
};

Moments momentsAt(const Eigen::ArrayXd& predictor, GlmLink link)
{
    if (link == GlmLink::Identity)
        return {predictor.square() / 2, predictor, Eigen::ArrayXd::Ones(predictor.size())};
    constexpr double largestExponent = 200;
    const Eigen::ArrayXd raised = predictor.min(largestExponent).exp();
    if (link == GlmLink::Log)
        return {raised, raised, raised};
    return {(1 + raised).log() + (predictor - largestExponent).max(0), raised / (1 + raised),
            raised / (1 + raised).square()};
}

Eigen::ArrayXd linearPredictor(const BinomialData& data, const Eigen::VectorXd& coefficients)
{
    Eigen::ArrayXd predictor = data.x * coefficients;
    if (data.offsets.size() > 0)
        predictor += data.offsets;
    return predictor;
}

} // namespace

bool LikelihoodFit::isEstimable(int column) const
{
    constexpr double maxStandardError = 20;
    return std::sqrt(covariance(column, column)) < maxStandardError;
}

LikelihoodFit maximiseLikelihood(const std::function<Likelihood(const Eigen::VectorXd&)>& likelihood, int coefficients,
                                 const Progress& progress)
{
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(coefficients, coefficients);
    const auto loss = [&](std::span<const double> point, std::span<double> gradient, std::span<double> hessian) {
        progress.throwIfCancelled();
        const Eigen::VectorXd at = Eigen::Map<const Eigen::VectorXd>(point.data(), coefficients);
        const Likelihood found = likelihood(at);
        Eigen::Map<Eigen::VectorXd>(gradient.data(), coefficients) = faintRidge * at - found.score;
        Eigen::Map<Eigen::MatrixXd>(hessian.data(), coefficients, coefficients) =
            found.information + faintRidge * identity;
        return std::isfinite(found.logValue) ? faintRidge * at.squaredNorm() / 2 - found.logValue : HUGE_VAL;
    };
    const auto best = minimiseByNewton(loss, std::vector<double>(coefficients), 1e-7);
    LikelihoodFit fit{.coefficients = Eigen::Map<const Eigen::VectorXd>(best.data(), coefficients)};
    const Eigen::MatrixXd information = likelihood(fit.coefficients).information + faintRidge * identity;
    fit.covariance = information.ldlt().solve(identity);
    return fit;
}

LikelihoodFit fitGlm(const BinomialData& data, GlmLink link, const Progress& progress)
{
    const auto likelihood = [&](const Eigen::VectorXd& coefficients) {
        const Eigen::ArrayXd predictor = linearPredictor(data, coefficients);
        const Moments moments = momentsAt(predictor, link);
        const Eigen::VectorXd residuals = data.successes - data.trials * moments.mean;
        const Eigen::MatrixXd weighted = (data.trials * moments.variance).matrix().asDiagonal() * data.x;
        return Likelihood{.logValue = (data.successes * predictor - data.trials * moments.cumulant).sum(),
                          .score = data.x.transpose() * residuals,
                          .information = data.x.transpose() * weighted};
    };
    return maximiseLikelihood(likelihood, static_cast<int>(data.x.cols()), progress);
}

Eigen::MatrixXd robustCovariance(const LikelihoodFit& fit, const BinomialData& data, GlmLink link,
                                 const std::vector<std::vector<int>>& clusters)
{
    const Eigen::ArrayXd residuals =
        data.successes - data.trials * momentsAt(linearPredictor(data, fit.coefficients), link).mean;
    Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(sizeOf(clusters), data.x.cols());
    for (int cluster = 0; cluster < sizeOf(clusters); ++cluster)
        for (const int r : clusters[cluster])
            scores.row(cluster) += residuals[r] * data.x.row(r);
    const Eigen::MatrixXd influence = scores * fit.covariance;
    return influence.transpose() * influence;
}

} // namespace nico
