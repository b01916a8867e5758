#pragma once

#include "core/base/progress.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/forecast/methods.h"

#include <optional>

namespace nico {

/// People with fewer earlier entries are left out of a backtest.
inline constexpr int minTrainingEntries = 10;

struct BacktestPlan {
    /// Each person's last so many calendar days are forecast from the days before them.
    int holdout = 7;
    /// Instead, the first so many days train and the `holdout` after them test, for people whose diary is that long.
    std::optional<int> trainingDays;
    /// With more than one, the diary is also cut one, two, ... weeks shorter, and the same done again.
    int origins = 1;
    std::vector<ForecastMethod> methods{ForecastMethod::Default, ForecastMethod::PublishedGp,
                                        ForecastMethod::TrainingMean, ForecastMethod::LastWeek};
};

struct BacktestSplit {
    int person;
    CountSeries train;
    CountSeries test;
};

/// Person by person, the latest origin first.
std::vector<BacktestSplit> rollingOriginSplits(const std::vector<CountSeries>& diaries, const BacktestPlan& plan);

struct MethodScore {
    ForecastMethod method;
    /// Of the people who were tested, in order: their mean absolute error, and the same in SDs of their training days.
    /// The second is NaN where those days are all alike.
    std::vector<double> errors;
    std::vector<double> standardisedErrors;
    /// Pooled over the tested days. The interval score is the band's width plus 40 times any miss.
    double coverage = missingValue;
    double intervalScore = missingValue;
    /// Of the standardised errors, minus those of the training mean.
    TestResult againstMean;
    double seconds = 0;
};

/// Recalled days are trained on, and never scored. Throws if nobody can be tested.
std::vector<MethodScore> backtest(const std::vector<CountSeries>& diaries, const BacktestPlan& plan,
                                  const Progress& progress = {});

} // namespace nico
