#include "core/numeric/learn/prepare/lasso.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/summary.h"

#include <Eigen/Cholesky>

namespace nico {
namespace {

Eigen::MatrixXd centredColumns(const Matrix& x)
{
    const Eigen::MatrixXd values = toDoubles(x);
    return values.rowwise() - values.colwise().mean();
}

Eigen::Map<const Eigen::VectorXd> asVector(const std::vector<double>& values)
{
    return {values.data(), sizeOf(values)};
}

} // namespace

std::vector<std::vector<double>> lassoPath(const Matrix& x, const std::vector<double>& y,
                                           const std::vector<double>& penalties, const Progress& progress)
{
    constexpr int mostSweeps = 2000;
    const Eigen::MatrixXd centred = centredColumns(x), gram = centred.transpose() * centred / x.rows();
    // Each column's covariance with what is still unexplained.
    Eigen::VectorXd left = centred.transpose() * asVector(y) / x.rows();
    std::vector<double> coefficients(x.columns());
    std::vector<std::vector<double>> path;
    for (const double penalty : penalties) {
        double largestMove = 1;
        for (int sweep = 0; sweep < mostSweeps && largestMove > 1e-7; ++sweep) {
            progress.throwIfCancelled();
            largestMove = 0;
            for (int c = 0; c < x.columns(); ++c) {
                const double pull = left[c] + gram(c, c) * coefficients[c];
                const double next = std::abs(pull) > penalty ? (pull - std::copysign(penalty, pull)) / gram(c, c) : 0;
                if (const double move = next - std::exchange(coefficients[c], next); move != 0) {
                    left -= move * gram.col(c);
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
    const double emptying =
        std::max((centredColumns(x).transpose() * asVector(y)).cwiseAbs().maxCoeff() / x.rows(), 1e-9);
    std::vector<double> penalties(steps), gains(steps);
    for (int i = 0; i < steps; ++i)
        penalties[i] = emptying * std::pow(1e-3, (i + 1.0) / steps);
    for (const auto& held : groupsOf(folds)) {
        const auto rows = indicesWhere(x.rows(), [&](int r) { return folds[r] != folds[held.front()]; });
        const Matrix training = x.pickRows(rows);
        const auto path = lassoPath(training, pick(y, rows), penalties, progress);
        const Eigen::MatrixXd tested = toDoubles(x.pickRows(held)).rowwise() - toDoubles(training).colwise().mean();
        const Eigen::VectorXd truth = asVector(pick(y, held)).array() - summarise(pick(y, rows)).mean;
        for (int i = 0; i < steps; ++i)
            gains[i] -= (truth - tested * asVector(path[i])).squaredNorm();
    }
    penalties.resize(argMax(gains) + 1);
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
