#pragma once

// For .cpp files only: Eigen is slow to compile.
#include "core/numeric/evaluate/likelihood.h"
#include "core/numeric/evaluate/regression.h"

namespace nico {

/// A dataset's features as the columns of a regression, with no intercept. Numbers are standardised for the fit.
struct DesignMatrix {
    Eigen::MatrixXd x;
    std::vector<Term> terms;
    /// What takes each coefficient back to its term's unit.
    std::vector<double> scales;

    DesignMatrix(const Dataset& data, const std::vector<Coding>& codings);

    /// The fit's first coefficients are those of the terms.
    [[nodiscard]] std::vector<TermEffect> effectsOf(const LikelihoodFit& fit, const Eigen::MatrixXd& covariance,
                                                    bool areRatios) const;
};

} // namespace nico
