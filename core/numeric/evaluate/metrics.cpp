#include "core/numeric/evaluate/metrics.h"

#include "core/numeric/evaluate/calibration_fit.h"
#include "core/numeric/learn/trees/ranked_columns.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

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
    std::vector<double> aucs, pooledAucs, slopes;
    double squaredErrors = 0;
    for (const int label : scoredClasses(predictions, decision)) {
        const ThresholdSweep sweep = sweepThresholds(predictions, label);
        aucs.push_back(areaUnderRoc(sweepFolds(predictions, label)));
        pooledAucs.push_back(areaUnderRoc(sweep));
        slopes.push_back(fitCalibrationLine(sweep).slope);
        double expected = 0;
        for (int i = 0; i < predictions.size(); ++i) {
            squaredErrors += std::pow(predictions.probabilities(i, label) - (predictions.truth[i] == label), 2);
            expected += predictions.probabilities(i, label);
        }
        if (decision.positive >= 0) {
            scores[Metric::CalibrationIntercept] = fitCalibrationIntercept(sweep);
            scores[Metric::ObservedOverExpected] = expected > 0 ? sweep.back().truePositives / expected : missingValue;
        }
    }
    scores[Metric::Auc] = summarise(aucs).mean;
    scores[Metric::PooledAuc] = summarise(pooledAucs).mean;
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

std::vector<std::vector<int>> comparableEntries(const Predictions& predictions, int label)
{
    auto folds = groupsOf(predictions.fold);
    std::erase_if(folds, [&](const std::vector<int>& entries) {
        const auto positives = std::ranges::count(pick(predictions.truth, entries), label);
        return positives == 0 || positives == sizeOf(entries);
    });
    if (folds.empty())
        folds.push_back(indices(predictions.size()));
    return folds;
}

std::vector<ThresholdSweep> sweepFolds(const Predictions& predictions, int label)
{
    const auto folds = comparableEntries(predictions, label);
    std::vector<ThresholdSweep> sweeps(folds.size());
    std::ranges::transform(folds, sweeps.begin(),
                           [&](const auto& entries) { return sweepThresholds(predictions.subset(entries), label); });
    return sweeps;
}

double pairsIn(const ThresholdSweep& sweep)
{
    return 1.0 * sweep.back().truePositives * sweep.back().falsePositives;
}

double areaUnderRoc(const std::vector<ThresholdSweep>& folds)
{
    double area = 0, pairs = 0;
    for (const ThresholdSweep& sweep : folds) {
        area += areaUnderRoc(sweep) * pairsIn(sweep);
        pairs += pairsIn(sweep);
    }
    return area / pairs;
}

} // namespace nico
