#pragma once

#include "core/numeric/forecast/backtest.h"
#include "core/study/diaries/diary_set.h"
#include "ui/document/document.h"

namespace nico {

Document backtestReport(const DiarySet& set, const BacktestPlan& plan, const std::vector<MethodScore>& scores);

/// One person's counts, with each method's forecast and band for the days that the plan holds out, or with
/// `daysAhead` for so many after their last entry. `person` is their id. Throws if there is no such person.
Blocks personForecastBlocks(const DiarySet& set, const QString& person, const BacktestPlan& plan, int daysAhead = 0);

} // namespace nico
