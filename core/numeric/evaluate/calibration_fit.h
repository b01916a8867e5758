#pragma once

// How well predicted probabilities match what happened.
#include "core/numeric/evaluate/metrics.h"

namespace nico {

/// Finite also for the probabilities 0 and 1, which trees and KNN give.
double clippedLogOdds(float probability);

/// The logistic regression of the truth on the log-odds that were predicted. A slope below 1 means overconfidence.
struct CalibrationLine {
    double intercept;
    /// NaN if the probabilities are all alike, or separate the classes completely.
    double slope;
};
CalibrationLine fitCalibrationLine(const ThresholdSweep& sweep);

/// Calibration in the large: that regression's intercept with the slope held at 1. Above 0, predictions are too low.
double fitCalibrationIntercept(const ThresholdSweep& sweep);

struct CalibrationPoint {
    double predicted;
    double observed;
    /// The 95% band, which allows for people with several entries.
    double low;
    double high;
};

/// The same regression on a restricted cubic spline, over the middle 98% of the predictions. It falls back on the
/// line where they take few values, and is empty where that cannot be fitted either.
std::vector<CalibrationPoint> smoothCalibration(const Predictions& predictions, int label);

} // namespace nico
