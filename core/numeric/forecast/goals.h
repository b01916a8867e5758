#pragma once

#include "core/numeric/forecast/series.h"

#include <optional>

// Paper C describes its two procedures in words, and its formulas were not available: this is our reconstruction.
// A rate is the share of the forecast that is kept, from one week's goals to the next.
namespace nico {

/// A past day that had a goal, and a counted entry.
struct GoalOutcome {
    int day;
    int goal;
    double smoked;
    /// What the goal was a share of, and the forecast's SD.
    double expected;
    double sd;
};

struct RatePosterior {
    double mean = 0.9;
    double sd = 0.2;
};

/// From the paper's prior, each day's count over what was expected is taken as a noisy observation of the rate, in a
/// Kalman filter. The rate may change, so the posterior never becomes certain.
RatePosterior estimateRate(const std::vector<GoalOutcome>& history);

struct CutDown {
    /// Empty for the learned rate.
    std::optional<double> fixedShare;
    /// No goal is above this.
    int startLevel;
};

struct WeekGoals {
    std::vector<int> goals;
    /// For each day, what its goal is a share of.
    std::vector<double> expected;
    double rate;
};

/// Whole goals for the forecast's days, in proportion to it. `history` is in order of day. A week that was met is
/// followed by a lower one, a missed week by an easier one, and one with too few entries to judge by the same.
WeekGoals nextGoals(const CutDown& plan, const std::vector<DayForecast>& week, const std::vector<GoalOutcome>& history);

/// The rate that the goals will follow on average, between the ends of an 80% range. For a fixed share the range
/// runs from that share to the pace that the patient has kept so far.
struct RateRange {
    double fast;
    double likely;
    double slow;
};
RateRange expectedRates(const CutDown& plan, const std::vector<GoalOutcome>& history);

/// How many weeks after one with this daily goal the goal is zero.
int weeksToZero(double dailyGoal, double rate);

} // namespace nico
