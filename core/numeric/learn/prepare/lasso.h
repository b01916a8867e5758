#pragma once

#include "core/base/progress.h"
#include "core/numeric/matrix.h"

namespace nico {

/// For each penalty, from the largest down, the coefficients that minimise
/// mean squared error / 2 + penalty * their L1 norm, with a free intercept. By coordinate descent.
std::vector<std::vector<double>> lassoPath(const Matrix& x, const std::vector<double>& y,
                                           const std::vector<double>& penalties, const Progress& progress = {});

/// The coefficients under the penalty that predicts best across `folds`. At least one is not zero, if any can be.
std::vector<double> crossValidatedLasso(const Matrix& x, const std::vector<double>& y, const std::vector<int>& folds,
                                        const Progress& progress);

/// Each column's variance inflation factor, 1 / (1 - R^2) on the others. Exact dependence gives a huge one.
std::vector<double> varianceInflation(const Matrix& x);

} // namespace nico
