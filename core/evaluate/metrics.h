#pragma once

#include "core/base/names.h"
#include "core/evaluate/predictions.h"

namespace nico {

enum class Metric { Accuracy, BalancedAccuracy, Recall, Specificity, Precision, FScore, Auc };
template <>
inline constexpr auto namesOf<Metric> =
    nameList("accuracy", "balanced_accuracy", "recall", "specificity", "precision", "f_score", "auc");

/// A metric that the rows cannot define is NaN. With a positive class the metrics are that class's; otherwise they
/// are means over the classes that occur, each against the rest.
using Scores = PerValue<Metric, double>;

/// Rows are the true class and columns the predicted one.
Matrix confusionOf(const Predictions& predictions, Decision decision);

Scores score(const Predictions& predictions, Decision decision);

/// The cases at or above one threshold on a class's probability.
struct ThresholdCounts {
    float threshold;
    int truePositives;
    int falsePositives;
};

/// One entry for each distinct probability of `label`, highest first, after one that selects nothing.
std::vector<ThresholdCounts> sweepThresholds(const Predictions& predictions, int label);

/// The area under the ROC curve of a sweep; ties count half.
double areaUnderRoc(const std::vector<ThresholdCounts>& sweep);

} // namespace nico
