#include "core/numeric/evaluate/calibration_fit.h"

#include "core/numeric/evaluate/likelihood.h"
#include "core/numeric/evaluate/statistics.h"

namespace nico {
namespace {

/// A row for each distinct probability, with an intercept and the log-odds as its columns.
BinomialData countsByProbability(const ThresholdSweep& sweep)
{
    const int rows = sizeOf(sweep) - 1;
    BinomialData data{
        .x = Eigen::MatrixXd::Ones(rows, 2), .successes = Eigen::ArrayXd(rows), .trials = Eigen::ArrayXd(rows)};
    for (int r = 0; r < rows; ++r) {
        data.x(r, 1) = clippedLogOdds(sweep[r + 1].threshold);
        data.successes[r] = sweep[r + 1].truePositives - sweep[r].truePositives;
        data.trials[r] = sweep[r + 1].cases() - sweep[r].cases();
    }
    return data;
}

/// Harrell's basis. With fewer than three knots it is a straight line.
Eigen::RowVectorXd splineBasis(double x, const std::vector<double>& knots)
{
    const int count = std::max(sizeOf(knots), 2);
    Eigen::RowVectorXd basis(count);
    basis[0] = 1;
    basis[1] = x;
    const auto cubed = [&](int knot) { return std::pow(std::max(x - knots[knot], 0.0), 3); };
    for (int k = 0; k + 2 < count; ++k) {
        const double last = knots[count - 1], beforeLast = knots[count - 2];
        basis[k + 2] = (cubed(k) + (cubed(count - 1) * (beforeLast - knots[k]) - cubed(count - 2) * (last - knots[k])) /
                                       (last - beforeLast)) /
                       std::pow(last - knots[0], 2);
    }
    return basis;
}

double chanceAt(double logOdds)
{
    return 1 / (1 + std::exp(-logOdds));
}

} // namespace

double clippedLogOdds(float probability)
{
    const double p = std::clamp<double>(probability, 1e-6, 1 - 1e-6);
    return std::log(p / (1 - p));
}

CalibrationLine fitCalibrationLine(const ThresholdSweep& sweep)
{
    const LikelihoodFit fit = fitGlm(countsByProbability(sweep), GlmLink::Logit);
    if (!fit.isEstimable(1))
        return {.intercept = missingValue, .slope = missingValue};
    return {.intercept = fit.coefficients[0], .slope = fit.coefficients[1]};
}

double fitCalibrationIntercept(const ThresholdSweep& sweep)
{
    BinomialData data = countsByProbability(sweep);
    data.offsets = data.x.col(1);
    data.x.conservativeResize(Eigen::NoChange, 1);
    const LikelihoodFit fit = fitGlm(data, GlmLink::Logit);
    return fit.isEstimable(0) ? fit.coefficients[0] : missingValue;
}

std::vector<CalibrationPoint> smoothCalibration(const Predictions& predictions, int label)
{
    constexpr int points = 60, enoughForFourKnots = 100;
    const int rows = predictions.size();
    std::vector<double> logOdds(rows);
    std::ranges::transform(predictions.probabilities.column(label), logOdds.begin(), clippedLogOdds);
    const auto sorted = sortedValues(logOdds);
    const auto positives = static_cast<int>(std::ranges::count(predictions.truth, label));
    auto knots = std::min(positives, rows - positives) >= enoughForFourKnots ? std::vector{0.05, 0.35, 0.65, 0.95}
                                                                             : std::vector{0.1, 0.5, 0.9};
    for (double& knot : knots)
        knot = quantile(sorted, knot);
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());

    for (const auto& tried : {knots, std::vector<double>()}) {
        BinomialData data{.x = Eigen::MatrixXd(rows, std::max(sizeOf(tried), 2)),
                          .successes = Eigen::ArrayXd(rows),
                          .trials = Eigen::ArrayXd::Ones(rows)};
        for (int r = 0; r < rows; ++r) {
            data.x.row(r) = splineBasis(logOdds[r], tried);
            data.successes[r] = predictions.truth[r] == label;
        }
        const LikelihoodFit fit = fitGlm(data, GlmLink::Logit);
        if (!std::ranges::all_of(indices(sizeOf(fit.coefficients)), [&](int c) { return fit.isEstimable(c); }))
            continue;
        const auto people = groupsOf(predictions.person);
        const Eigen::MatrixXd covariance =
            sizeOf(people) < rows ? robustCovariance(fit, data, GlmLink::Logit, people) : fit.covariance;
        std::vector<CalibrationPoint> curve(points + 1);
        for (int i = 0; i <= points; ++i) {
            const double predicted =
                std::lerp(chanceAt(quantile(sorted, 0.01)), chanceAt(quantile(sorted, 0.99)), 1.0 * i / points);
            const Eigen::VectorXd basis = splineBasis(clippedLogOdds(static_cast<float>(predicted)), tried);
            const double fitted = basis.dot(fit.coefficients), margin = z95 * std::sqrt(basis.dot(covariance * basis));
            curve[i] = {predicted, chanceAt(fitted), chanceAt(fitted - margin), chanceAt(fitted + margin)};
        }
        return curve;
    }
    return {};
}

} // namespace nico
