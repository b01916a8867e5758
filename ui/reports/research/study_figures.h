#pragma once

#include "core/study/run/findings.h"
#include "ui/document/document.h"

namespace nico {

/// The classes as the user should read them.
QStringList classLabels(const Cohort& cohort);
QColor classColour(const Cohort& cohort, int label);

HeatMap confusionFigure(const QString& title, const Predictions& predictions, const StudyResult& result);

enum class Curve { Roc, PrecisionRecall, Calibration, Decision };

/// One model: a curve for the positive class, or for each class against the rest.
Plot curvesByClass(Curve curve, const QString& unit, const Predictions& predictions, const Cohort& cohort);
/// Each model's best combination, overlaid, for the positive class or else the last.
Plot curvesByModel(Curve curve, const StudyResult& result);

/// The confusion matrix of each model's best combination.
Figures confusionsByModel(const StudyResult& result);

/// The main metric of the best combinations, with its intervals.
Figures comparisonBars(const StudyResult& result);
/// Their spread over the folds, in the G-mean where the paper draws that and otherwise in the main metric.
Figures foldBoxes(const StudyResult& result);
Plot elbowFigure(const std::vector<ElbowPoint>& elbow);

/// Bars from the top down, in the order given.
Plot rankedBars(const QString& title, const QString& unit, QStringList names, const std::vector<double>& values);
inline constexpr int maxChartRows = 25;
/// The height that a chart needs for so many rows of bars.
int heightForRows(int rows);

} // namespace nico
