#pragma once

#include "core/numeric/forecast/backtest.h"
#include "core/study/diaries/diary_set.h"
#include "ui/document/document.h"

namespace nico {

Document backtestReport(const DiarySet& set, const BacktestPlan& plan, const std::vector<MethodScore>& scores);

} // namespace nico
