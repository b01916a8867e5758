#pragma once

#include "core/base/progress.h"

#include <functional>

namespace nico {

/// Runs `task(0)` ... `task(count - 1)` on all cores, started in that order, and reports the share finished.
/// The first exception stops further tasks and is thrown again here. A call from inside a task runs serially.
void parallelFor(int count, const std::function<void(int)>& task, const Progress& progress = {});

/// Caps the threads of later calls; 0 means all cores.
void setThreadLimit(int threads);

} // namespace nico
