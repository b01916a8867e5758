#pragma once

#include "core/base/progress.h"
#include "core/numeric/evaluate/metrics.h"
#include "core/numeric/seed.h"
#include "core/numeric/summary.h"

namespace nico {

inline constexpr int bootstrapResamples = 1000;

/// Whom a resample is scored on: the people who were drawn, as often as they were, or the others.
enum class Resampled { Drawn, LeftOut };

/// For each set of predictions, its scores on each resample of the people. All sets must be of the same people, and
/// get the same resamples, so that their differences are paired. Those left out get no pooled AUC or calibration fit.
std::vector<std::vector<Scores>> bootstrapScores(const std::vector<const Predictions*>& sets, const Decision& decision,
                                                 Seed seed, const Progress& progress = {},
                                                 Resampled whom = Resampled::Drawn);

/// The middle 95%.
struct Interval {
    double low;
    double high;
};
Interval percentileInterval(const std::vector<Scores>& resamples, Metric metric);

/// A score with its 95% interval.
struct BoundedScore {
    double value = missingValue;
    Interval interval{missingValue, missingValue};

    /// Widens the interval as far as is needed to hold the value.
    static BoundedScore of(double value, Interval interval);
};

/// The models that one was chosen from: the scores of each on the people drawn, and on those left out.
struct Contest {
    std::vector<std::vector<Scores>> drawn;
    std::vector<std::vector<Scores>> leftOut;
    Metric rankedBy;
    int winner;

    /// The winner's `score` less what it owes to having been chosen, by the bootstrap bias correction of Tsamardinos,
    /// Greasidou and Borboudakis (2018): each resample chooses anew, and its choice is scored on those left out.
    [[nodiscard]] BoundedScore corrected(Metric metric, double score) const;
};

struct PairedDifference {
    Interval interval;
    /// Two-sided.
    double p;
};
/// Of `first` minus `second`.
PairedDifference pairedDifference(const std::vector<Scores>& first, const std::vector<Scores>& second, Metric metric);

} // namespace nico
