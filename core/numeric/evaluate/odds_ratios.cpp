#include "core/numeric/evaluate/odds_ratios.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/evaluate/logistic_regression.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/learn/prepare/encoder.h"

namespace nico {

namespace {

/// The cluster-robust sandwich estimator, with a cluster for each person.
Eigen::MatrixXd clusteredCovariance(const LogisticFit& fit, const Eigen::MatrixXd& x,
                                    const std::vector<std::vector<int>>& people)
{
    Eigen::MatrixXd gradients = Eigen::MatrixXd::Zero(sizeOf(people), x.cols());
    for (int person = 0; person < sizeOf(people); ++person)
        for (const int r : people[person])
            gradients.row(person) += fit.residuals[r] * x.row(r);
    const Eigen::MatrixXd influence = gradients * fit.covariance;
    return influence.transpose() * influence;
}

} // namespace

std::vector<OddsRatio> oddsRatios(const Dataset& data, int positive, const Progress& progress)
{
    const Encoder encoder = Encoder::fit(data);
    const Matrix encoded = encoder.apply(data.x);
    const auto references = encoder.referenceOutputs(encoded);
    const auto columns = indicesWhere(encoded.columns(), [&](int c) { return !contains(references, c); });
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(data.rows());
    BinomialData rows{.x = Eigen::MatrixXd(data.rows(), sizeOf(columns) + 1),
                      .successes = Eigen::VectorXd(data.rows()),
                      .trials = ones};
    rows.x << toDoubles(encoded.pickColumns(columns)), ones;
    std::ranges::transform(data.y, rows.successes.begin(), [&](int label) { return label == positive; });

    // The faint ridge keeps the steps finite, and leaves what cannot be estimated with a huge standard error.
    constexpr NewtonOptions options{.maxIterations = 100, .tolerance = 1e-6, .maxStep = 2, .ridge = 1e-6};
    constexpr double maxStandardError = 20, z95 = 1.959964;
    const LogisticFit fit = fitLogisticRegression(rows, Eigen::VectorXd::Zero(rows.x.cols()), options, progress);
    const auto people = groupsOf(data.person);
    const Eigen::MatrixXd covariance =
        sizeOf(people) < data.rows() ? clusteredCovariance(fit, rows.x, people) : fit.covariance;

    std::vector<OddsRatio> ratios;
    for (int i = 0; i < sizeOf(columns); ++i) {
        const Encoder::Output& output = encoder.outputs()[columns[i]];
        const auto reference =
            std::ranges::find(references, output.feature, [&](int c) { return encoder.outputs()[c].feature; });
        const bool isEstimable = fit.converged && std::sqrt(fit.covariance(i, i)) < maxStandardError;
        const double logOdds = isEstimable ? fit.coefficients[i] / output.sd : missingValue;
        const double standardError = std::sqrt(covariance(i, i)) / output.sd;
        ratios.push_back(
            {.feature = output.feature,
             .category = output.category,
             .reference = reference == references.end() ? -1 : encoder.outputs()[*reference].category,
             .ratio = std::exp(logOdds),
             .interval = {std::exp(logOdds - z95 * standardError), std::exp(logOdds + z95 * standardError)},
             .p = twoSidedNormalP(logOdds / standardError)});
    }
    return ratios;
}

} // namespace nico
