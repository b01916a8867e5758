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
    Auc,
    Brier,
    CalibrationSlope
};
template <>
inline constexpr auto namesOf<Metric> =
    nameList("accuracy", "balanced_accuracy", "prevalence_adjusted_accuracy", "recall", "specificity", "precision",
             "f_score", "geometric_mean", "type_i_error", "type_ii_error", "mcc", "auc", "brier", "calibration_slope");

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

/// The logistic regression of the truth on the log-odds that were predicted. A slope below 1 means overconfidence.
struct CalibrationLine {
    double intercept = 0;
    /// NaN if the probabilities are all alike, or separate the classes completely.
    double slope = 0;
    /// Of the slope with the intercept.
    double covariance = 0;
    double slopeVariance = 0;

    /// How far one more such case would move the slope.
    [[nodiscard]] double influence(float probability, bool isPositive) const;
};
CalibrationLine fitCalibrationLine(const ThresholdSweep& sweep);

} // namespace nico
