#pragma once

#include "core/base/names.h"
#include "core/numeric/evaluate/predictions.h"

namespace nico {

enum class Metric {
    Accuracy,
    BalancedAccuracy,
    AdjustedAccuracy,
    Recall,
    Specificity,
    Precision,
    FScore,
    GeometricMean,
    TypeOneError,
    TypeTwoError,
    Mcc,
    /// Over the pairs of cases that one fold's model scored. Pairs across folds compare two models, which biases a
    /// small sample down.
    Auc,
    /// Over all pairs, as other tools compute it from the predictions.
    PooledAuc,
    Brier,
    CalibrationSlope,
    /// These two need a positive class.
    CalibrationIntercept,
    ObservedOverExpected
};
template <>
inline constexpr auto namesOf<Metric> =
    nameList("accuracy", "balanced_accuracy", "prevalence_adjusted_accuracy", "recall", "specificity", "precision",
             "f_score", "geometric_mean", "type_i_error", "type_ii_error", "mcc", "auc_within_folds", "auc", "brier",
             "calibration_slope", "calibration_intercept", "observed_over_expected");

/// A metric that the rows cannot define is NaN. With a positive class the metrics are that class's; otherwise they
/// are means over the classes that occur, each against the rest, and the Brier score is their sum.
using Scores = PerValue<Metric, double>;

std::vector<double> valuesOfMetric(const std::vector<Scores>& scores, Metric metric);

/// Rows are the true class and columns the predicted one.
Matrix confusionMatrix(const Predictions& predictions, const Decision& decision);

Scores score(const Predictions& predictions, const Decision& decision);

/// The metrics that depend on the counts alone; the others are left NaN.
Scores scoreConfusion(const Matrix& confusion, const Decision& decision);

/// The classes whose probabilities are scored: the positive one, or all.
std::vector<int> scoredClasses(const Predictions& predictions, const Decision& decision);

/// The cases at or above one threshold on a class's probability.
struct ThresholdCounts {
    float threshold;
    int truePositives;
    int falsePositives;

    [[nodiscard]] int cases() const { return truePositives + falsePositives; }
};
using ThresholdSweep = std::vector<ThresholdCounts>;

/// One entry for each distinct probability of `label`, highest first, after one that selects nothing.
ThresholdSweep sweepThresholds(const Predictions& predictions, int label);

/// Ties count half.
double areaUnderRoc(const ThresholdSweep& sweep);
double meanAuc(const Predictions& predictions);

/// The entries of each fold that has both cases of `label` and others; all entries at once if no fold has.
std::vector<std::vector<int>> comparableEntries(const Predictions& predictions, int label);
/// A sweep for each of those.
std::vector<ThresholdSweep> sweepFolds(const Predictions& predictions, int label);
/// The pairs of a positive and a negative case, by which a fold counts.
double pairsIn(const ThresholdSweep& sweep);
double areaUnderRoc(const std::vector<ThresholdSweep>& folds);

} // namespace nico
