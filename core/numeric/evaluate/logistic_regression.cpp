#include "core/numeric/evaluate/logistic_regression.h"

#include <Eigen/Cholesky>

namespace nico {

LogisticFit fitLogisticRegression(const BinomialData& data, Eigen::VectorXd start, const NewtonOptions& options,
                                  const Progress& progress)
{
    const Eigen::MatrixXd& x = data.x;
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(x.cols(), x.cols());
    LogisticFit fit{.coefficients = std::move(start)};
    for (int iteration = 0; iteration < options.maxIterations && !fit.converged; ++iteration) {
        progress.throwIfCancelled();
        const Eigen::ArrayXd p = 1 / (1 + (-(x * fit.coefficients).array()).exp());
        const Eigen::ArrayXd expected = data.trials.array() * p;
        fit.residuals = data.successes - expected.matrix();

        const Eigen::MatrixXd weighted = (expected * (1 - p)).matrix().asDiagonal() * x;
        const Eigen::MatrixXd information = x.transpose() * weighted + options.ridge * identity;
        const Eigen::LDLT<Eigen::MatrixXd> factors(information);
        const bool isInvertible = options.ridge > 0 || factors.vectorD().prod() > 1e-10 * information.diagonal().prod();
        if (!isInvertible)
            break;
        fit.covariance = factors.solve(identity);

        const Eigen::VectorXd gradient = x.transpose() * fit.residuals - options.ridge * fit.coefficients;
        const Eigen::VectorXd step = fit.covariance * gradient;
        const double largestMove = step.cwiseAbs().maxCoeff();
        fit.coefficients += step / std::max(largestMove / options.maxStep, 1.0);
        fit.converged = largestMove < options.tolerance;
    }
    return fit;
}

} // namespace nico
