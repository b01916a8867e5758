#pragma once

#include "core/base/json.h"
#include "core/records/plans/tracking.h"

namespace nico::cli {

/// `{plan, standing, zero_date, diary, weeks}`.
Json toJson(const Tracking& tracking);

} // namespace nico::cli
