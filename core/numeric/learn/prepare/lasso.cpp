#include "core/numeric/learn/prepare/lasso.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/folds.h"
#include "core/numeric/summary.h"

#include <Eigen/Cholesky>

namespace nico {
namespace {

Eigen::MatrixXd centredColumns(const Matrix& x)
{
    const Eigen::MatrixXd values = toDoubles(x);
    return values.rowwise() - values.colwise().mean();
}

double softThreshold(double value, double threshold)
{
    return std::abs(value) > threshold ? value - std::copysign(threshold, value) : 0;
}

Eigen::Map<const Eigen::VectorXd> asVector(const std::vector<double>& values)
{
    return {values.data(), sizeOf(values)};
}

} // namespace

std::vector<std::vector<double>> lassoPath(const Matrix& x, const std::vector<double>& y,
                                           const std::vector<double>& penalties, const Progress& progress)
{
    constexpr int maxSweeps = 2000;
    const Eigen::MatrixXd centred = centredColumns(x), gram = centred.transpose() * centred / x.rows();
    // Each column's covariance with the residuals.
    Eigen::VectorXd covariances = centred.transpose() * asVector(y) / x.rows();
    std::vector<double> coefficients(x.columns());
    std::vector<std::vector<double>> path;
    for (const double penalty : penalties) {
        double largestMove = 1;
        for (int sweep = 0; sweep < maxSweeps && largestMove > 1e-7; ++sweep) {
            progress.throwIfCancelled();
            largestMove = 0;
            for (int c = 0; c < x.columns(); ++c) {
                const double shrunk = softThreshold(covariances[c] + gram(c, c) * coefficients[c], penalty);
                const double next = shrunk == 0 ? 0 : shrunk / gram(c, c);
                if (const double move = next - coefficients[c]; move != 0) {
                    coefficients[c] = next;
                    covariances -= move * gram.col(c);
                    largestMove = std::max(largestMove, std::abs(move));
                }
            }
        }
        path.push_back(coefficients);
    }
    return path;
}

std::vector<double> crossValidatedLasso(const Matrix& x, const std::vector<double>& y, const std::vector<int>& folds,
                                        const Progress& progress)
{
    constexpr int steps = 30;
    // The smallest penalty that makes every coefficient zero.
    const double maxPenalty =
        std::max((centredColumns(x).transpose() * asVector(y)).cwiseAbs().maxCoeff() / x.rows(), 1e-9);
    std::vector<double> penalties(steps), squaredErrors(steps);
    for (int i = 0; i < steps; ++i)
        penalties[i] = maxPenalty * std::pow(1e-3, (i + 1.0) / steps);
    for (const auto& [rows, test] : splitsOf(folds)) {
        const Matrix training = x.pickRows(rows);
        const auto path = lassoPath(training, pick(y, rows), penalties, progress);
        const Eigen::MatrixXd tested = toDoubles(x.pickRows(test)).rowwise() - toDoubles(training).colwise().mean();
        const Eigen::VectorXd truth = asVector(pick(y, test)).array() - summarise(pick(y, rows)).mean;
        for (int i = 0; i < steps; ++i)
            squaredErrors[i] += (truth - tested * asVector(path[i])).squaredNorm();
    }
    penalties.resize(std::ranges::min_element(squaredErrors) - squaredErrors.begin() + 1);
    return lassoPath(x, y, penalties, progress).back();
}

std::vector<double> varianceInflation(const Matrix& x)
{
    Eigen::MatrixXd standard = centredColumns(x);
    const Eigen::VectorXd lengths = standard.colwise().norm().cwiseMax(1e-30);
    standard *= lengths.cwiseInverse().asDiagonal();
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(x.columns(), x.columns());
    const Eigen::MatrixXd correlation = standard.transpose() * standard + 1e-10 * identity;
    const Eigen::VectorXd diagonal = correlation.ldlt().solve(identity).diagonal();
    return {diagonal.begin(), diagonal.end()};
}

} // namespace nico
