#pragma once

// For .cpp files only: Eigen is slow to compile.
#include "core/base/progress.h"

#include <Eigen/Core>

#include <vector>

namespace nico {

/// A log-likelihood at one point, with its gradient and its negative curvature.
struct Likelihood {
    double logValue = 0;
    Eigen::VectorXd score;
    Eigen::MatrixXd information;
};

struct LikelihoodFit {
    Eigen::VectorXd coefficients;
    /// The inverse of the information.
    Eigen::MatrixXd covariance;

    /// False for a column that copies others or parts the outcomes completely. Columns must be of about unit size.
    [[nodiscard]] bool isEstimable(int column) const;
};

/// Every model for inference is fitted here: logistic, Poisson, linear and Cox's.
LikelihoodFit maximiseLikelihood(const std::function<Likelihood(const Eigen::VectorXd&)>& likelihood, int coefficients,
                                 const Progress& progress = {});

/// Each row of the design matrix `x` stands for so many trials, with so many successes among them.
struct BinomialData {
    Eigen::MatrixXd x;
    Eigen::ArrayXd successes;
    Eigen::ArrayXd trials;
    /// Added to the linear predictor; may be empty.
    Eigen::ArrayXd offsets;
};

/// With the binomial, Poisson and normal likelihoods. For a share, the last two need a robust covariance.
enum class GlmLink { Logit, Log, Identity };

/// A generalised linear model.
LikelihoodFit fitGlm(const BinomialData& data, GlmLink link, const Progress& progress = {});

/// The sandwich estimator. Each cluster lists its rows.
Eigen::MatrixXd robustCovariance(const LikelihoodFit& fit, const BinomialData& data, GlmLink link,
                                 const std::vector<std::vector<int>>& clusters);

} // namespace nico
