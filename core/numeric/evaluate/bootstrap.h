#pragma once

#include "core/base/progress.h"
#include "core/numeric/evaluate/metrics.h"
#include "core/numeric/seed.h"

namespace nico {

inline constexpr int bootstrapResamples = 1000;

/// For each set of predictions, its scores on each resample of the people. All sets must be of the same people, and
/// get the same resamples, so that their differences are paired. The calibration slope is linearised, not refitted.
std::vector<std::vector<Scores>> bootstrapScores(const std::vector<const Predictions*>& sets, const Decision& decision,
                                                 Seed seed, const Progress& progress = {});

/// The middle 95%.
struct Interval {
    double low;
    double high;
};
Interval percentileInterval(const std::vector<Scores>& resamples, Metric metric);

struct PairedDifference {
    Interval interval;
    /// Two-sided.
    double p;
};
/// Of `first` minus `second`.
PairedDifference pairedDifference(const std::vector<Scores>& first, const std::vector<Scores>& second, Metric metric);

} // namespace nico
