#include "core/numeric/evaluate/metrics.h"

#include "core/numeric/evaluate/logistic_regression.h"
#include "core/numeric/learn/trees/ranked_columns.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// Trees and KNN give probabilities of exactly 0 and 1.
double clippedLogOdds(float probability)
{
    const double p = std::clamp<double>(probability, 1e-6, 1 - 1e-6);
    return std::log(p / (1 - p));
}

/// One class against the rest.
struct BinaryCounts {
    double truePositives = 0, falseNegatives = 0, falsePositives = 0, trueNegatives = 0;

    BinaryCounts(const Matrix& confusion, int label)
    {
        for (int truth = 0; truth < confusion.rows(); ++truth) {
            for (int predicted = 0; predicted < confusion.columns(); ++predicted) {
                if (truth == label)
                    (predicted == label ? truePositives : falseNegatives) += confusion(truth, predicted);
                else
                    (predicted == label ? falsePositives : trueNegatives) += confusion(truth, predicted);
            }
        }
    }

    [[nodiscard]] double actual() const { return truePositives + falseNegatives; }
    [[nodiscard]] double predicted() const { return truePositives + falsePositives; }
    [[nodiscard]] double recall() const { return truePositives / actual(); }
    [[nodiscard]] double specificity() const { return trueNegatives / (trueNegatives + falsePositives); }
    // A class that is never predicted earns 0, as in scikit-learn.
    [[nodiscard]] double precision() const { return truePositives > 0 ? truePositives / predicted() : 0; }
    [[nodiscard]] double fScore() const { return 2 * truePositives / (actual() + predicted()); }
};

/// Matthews' correlation coefficient, in its form for any number of classes.
double matthewsCorrelation(const std::vector<BinaryCounts>& classes, double correct, double total)
{
    double products = 0, actualSquares = 0, predictedSquares = 0;
    for (const BinaryCounts& counts : classes) {
        products += counts.actual() * counts.predicted();
        actualSquares += counts.actual() * counts.actual();
        predictedSquares += counts.predicted() * counts.predicted();
    }
    const double variances = (total * total - actualSquares) * (total * total - predictedSquares);
    return variances > 0 ? (correct * total - products) / std::sqrt(variances) : 0;
}

/// Over the classes for which the metric is defined.
double macroAverage(const std::vector<BinaryCounts>& classes, double (BinaryCounts::*metric)() const)
{
    std::vector<double> values(classes.size());
    std::ranges::transform(classes, values.begin(), metric);
    return summarise(values).mean;
}

} // namespace

Matrix confusionMatrix(const Predictions& predictions, const Decision& decision)
{
    Matrix counts(predictions.classes(), predictions.classes());
    for (int i = 0; i < predictions.size(); ++i)
        ++counts(predictions.truth[i], decision.classOf(predictions.probabilities.row(i)));
    return counts;
}

Scores scoreConfusion(const Matrix& confusion, const Decision& decision)
{
    std::vector<BinaryCounts> classes, scored;
    double correct = 0, total = 0, adjusted = 0;
    for (int label = 0; label < confusion.rows(); ++label) {
        const BinaryCounts& counts = classes.emplace_back(confusion, label);
        correct += counts.truePositives;
        total += counts.actual();
        if (!decision.prevalence.empty())
            adjusted += decision.prevalence[label] * counts.recall();
        if (counts.actual() > 0 && (decision.positive < 0 || label == decision.positive))
            scored.push_back(counts);
    }

    Scores scores;
    scores.fill(missingValue);
    scores[Metric::Accuracy] = correct / total;
    scores[Metric::BalancedAccuracy] = macroAverage(classes, &BinaryCounts::recall);
    scores[Metric::AdjustedAccuracy] = decision.prevalence.empty() ? correct / total : adjusted;
    scores[Metric::Recall] = macroAverage(scored, &BinaryCounts::recall);
    scores[Metric::Specificity] = macroAverage(scored, &BinaryCounts::specificity);
    scores[Metric::Precision] = macroAverage(scored, &BinaryCounts::precision);
    scores[Metric::FScore] = macroAverage(scored, &BinaryCounts::fScore);
    scores[Metric::GeometricMean] = std::sqrt(scores[Metric::Recall] * scores[Metric::Specificity]);
    scores[Metric::TypeOneError] = 1 - scores[Metric::Specificity];
    scores[Metric::TypeTwoError] = 1 - scores[Metric::Recall];
    scores[Metric::Mcc] = matthewsCorrelation(classes, correct, total);
    return scores;
}

std::vector<double> valuesOfMetric(const std::vector<Scores>& scores, Metric metric)
{
    std::vector<double> values(scores.size());
    std::ranges::transform(scores, values.begin(), [&](const Scores& one) { return one[metric]; });
    return values;
}

std::vector<int> scoredClasses(const Predictions& predictions, const Decision& decision)
{
    return decision.positive >= 0 ? std::vector{decision.positive} : indices(predictions.classes());
}

Scores score(const Predictions& predictions, const Decision& decision)
{
    Scores scores = scoreConfusion(confusionMatrix(predictions, decision), decision);
    std::vector<double> aucs, slopes;
    double squaredErrors = 0;
    for (const int label : scoredClasses(predictions, decision)) {
        const ThresholdSweep sweep = sweepThresholds(predictions, label);
        aucs.push_back(areaUnderRoc(sweep));
        slopes.push_back(fitCalibrationLine(sweep).slope);
        for (int i = 0; i < predictions.size(); ++i)
            squaredErrors += std::pow(predictions.probabilities(i, label) - (predictions.truth[i] == label), 2);
    }
    scores[Metric::Auc] = summarise(aucs).mean;
    scores[Metric::Brier] = squaredErrors / predictions.size();
    scores[Metric::CalibrationSlope] = summarise(slopes).mean;
    return scores;
}

double meanAuc(const Predictions& predictions)
{
    std::vector<double> aucs;
    for (int label = predictions.classes() == 2 ? 1 : 0; label < predictions.classes(); ++label)
        aucs.push_back(areaUnderRoc(sweepThresholds(predictions, label)));
    return summarise(aucs).mean;
}

double CalibrationLine::influence(float probability, bool isPositive) const
{
    const double x = clippedLogOdds(probability);
    const double fitted = 1 / (1 + std::exp(-intercept - slope * x));
    return (covariance + slopeVariance * x) * (isPositive - fitted);
}

CalibrationLine fitCalibrationLine(const ThresholdSweep& sweep)
{
    const int rows = sizeOf(sweep) - 1;
    BinomialData data{
        .x = Eigen::MatrixXd::Ones(rows, 2), .successes = Eigen::VectorXd(rows), .trials = Eigen::VectorXd(rows)};
    for (int r = 0; r < rows; ++r) {
        data.x(r, 1) = clippedLogOdds(sweep[r + 1].threshold);
        data.successes[r] = sweep[r + 1].truePositives - sweep[r].truePositives;
        data.trials[r] = sweep[r + 1].cases() - sweep[r].cases();
    }
    const double baseLogOdds = std::log(1.0 * sweep.back().truePositives / sweep.back().falsePositives);
    const LogisticFit fit =
        fitLogisticRegression(data, Eigen::Vector2d(baseLogOdds, 0), {.maxIterations = 25, .tolerance = 1e-5});
    if (!fit.converged)
        return {.intercept = missingValue, .slope = missingValue};
    return {.intercept = fit.coefficients[0],
            .slope = fit.coefficients[1],
            .covariance = fit.covariance(1, 0),
            .slopeVariance = fit.covariance(1, 1)};
}

ThresholdSweep sweepThresholds(const Predictions& predictions, int label)
{
    const RankedColumn ranked = rankColumns(predictions.probabilities.pickColumns({label})).front();
    const int steps = sizeOf(ranked.distinct);
    std::vector<ThresholdCounts> sweep(steps + 1, {std::numeric_limits<float>::infinity(), 0, 0});
    for (int i = 0; i < predictions.size(); ++i) {
        ThresholdCounts& step = sweep[steps - ranked.ranks[i]];
        ++(predictions.truth[i] == label ? step.truePositives : step.falsePositives);
    }
    for (int i = 1; i <= steps; ++i) {
        sweep[i].threshold = ranked.distinct[steps - i];
        sweep[i].truePositives += sweep[i - 1].truePositives;
        sweep[i].falsePositives += sweep[i - 1].falsePositives;
    }
    return sweep;
}

double areaUnderRoc(const ThresholdSweep& sweep)
{
    double area = 0;
    for (size_t i = 1; i < sweep.size(); ++i)
        area += 0.5 * (sweep[i].falsePositives - sweep[i - 1].falsePositives) *
                (sweep[i].truePositives + sweep[i - 1].truePositives);
    return area / sweep.back().truePositives / sweep.back().falsePositives;
}

} // namespace nico
