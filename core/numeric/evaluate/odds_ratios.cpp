#include "core/numeric/evaluate/odds_ratios.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/learn/prepare/encoder.h"

#include <Eigen/Cholesky>

namespace nico {

std::vector<OddsRatio> oddsRatios(const Dataset& data, int positive, const Progress& progress)
{
    const Encoder encoder = Encoder::fit(data);
    const Matrix encoded = encoder.apply(data.x);
    const auto references = encoder.referenceOutputs(encoded);
    const auto columns = indicesWhere(encoded.columns(), [&](int c) { return !contains(references, c); });
    Eigen::MatrixXd x(data.rows(), sizeOf(columns) + 1);
    x << toDoubles(encoded.pickColumns(columns)), Eigen::VectorXd::Ones(data.rows());
    Eigen::VectorXd y(data.rows()), weights = Eigen::VectorXd::Zero(x.cols()), residuals;
    std::ranges::transform(data.y, y.begin(), [&](int label) { return label == positive; });

    // The faint ridge keeps the steps finite, and leaves what cannot be estimated with a huge standard error.
    constexpr double ridge = 1e-6, hopelessError = 20;
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(x.cols(), x.cols());
    Eigen::MatrixXd covariance;
    bool settled = false;
    for (int round = 0; round < 100 && !settled; ++round) {
        progress.throwIfCancelled();
        const Eigen::VectorXd p = 1 / (1 + (-(x * weights).array()).exp());
        residuals = y - p;
        const Eigen::MatrixXd weighted = (p.array() * (1 - p.array())).matrix().asDiagonal() * x;
        covariance = Eigen::MatrixXd(x.transpose() * weighted + ridge * identity).ldlt().solve(identity);
        const Eigen::VectorXd step = covariance * (x.transpose() * residuals - ridge * weights);
        const double size = step.cwiseAbs().maxCoeff();
        weights += step / std::max(size / 2, 1.0);
        settled = size < 1e-6;
    }
    const Eigen::VectorXd plainErrors = covariance.diagonal().cwiseSqrt();
    if (const auto people = groupsOf(data.person); sizeOf(people) < data.rows()) {
        Eigen::MatrixXd pulls = Eigen::MatrixXd::Zero(sizeOf(people), x.cols());
        for (int person = 0; person < sizeOf(people); ++person)
            for (const int r : people[person])
                pulls.row(person) += residuals[r] * x.row(r);
        pulls = pulls * covariance;
        covariance = pulls.transpose() * pulls;
    }

    std::vector<OddsRatio> ratios;
    for (int i = 0; i < sizeOf(columns); ++i) {
        const Encoder::Output& output = encoder.outputs()[columns[i]];
        const auto reference =
            std::ranges::find(references, output.feature, [&](int c) { return encoder.outputs()[c].feature; });
        const double weight = settled && plainErrors[i] < hopelessError ? weights[i] / output.sd : missingValue;
        const double error = std::sqrt(covariance(i, i)) / output.sd, reach = 1.959964 * error;
        ratios.push_back({output.feature,
                          output.category,
                          reference == references.end() ? -1 : encoder.outputs()[*reference].category,
                          std::exp(weight),
                          {std::exp(weight - reach), std::exp(weight + reach)},
                          twoSidedNormalP(weight / error)});
    }
    return ratios;
}

} // namespace nico
