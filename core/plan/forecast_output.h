#pragma once

#include "core/base/json.h"
#include "core/forecast/backtest.h"
#include "core/plan/diary_set.h"
#include "core/plan/tracking.h"

namespace nico {

/// `person_id,day,forecast,low,high` for so many days after each person's last entry.
QByteArray forecastCsv(const DiarySet& set, ForecastMethod method, int days, const Progress& progress = {});

Json toJson(const std::vector<MethodScore>& scores);
Json toJson(const Tracking& tracking);

} // namespace nico
