#pragma once

#include "core/base/json.h"
#include "core/numeric/forecast/backtest.h"
#include "core/study/diaries/diary_set.h"

namespace nico {

/// `person_id,day,forecast,low,high` for so many days after each person's last entry.
QByteArray forecastCsv(const DiarySet& set, ForecastMethod method, int days, const Progress& progress = {});

Json toJson(const std::vector<MethodScore>& scores);

} // namespace nico
