#pragma once

// For .cpp files only: Eigen is slow to compile.
#include "core/base/progress.h"

#include <Eigen/Core>

#include <limits>

namespace nico {

/// Each row of the design matrix `x` stands for so many trials, with so many successes among them.
struct BinomialData {
    Eigen::MatrixXd x;
    Eigen::VectorXd successes;
    Eigen::VectorXd trials;
};

struct NewtonOptions {
    int maxIterations;
    /// The fit has converged once no coefficient moves by as much.
    double tolerance;
    double maxStep = std::numeric_limits<double>::infinity();
    /// The L2 penalty. Without one, the fit gives up on collinear columns.
    double ridge = 0;
};

struct LogisticFit {
    Eigen::VectorXd coefficients;
    /// The inverse of the information matrix.
    Eigen::MatrixXd covariance;
    /// For each row, the observed successes minus the expected.
    Eigen::VectorXd residuals;
    bool converged = false;
};

/// Maximum likelihood by Newton's method, for inference on the coefficients. The logistic learner, which has several
/// classes and needs no covariance, uses `minimise`.
LogisticFit fitLogisticRegression(const BinomialData& data, Eigen::VectorXd start, const NewtonOptions& options,
                                  const Progress& progress = {});

} // namespace nico
