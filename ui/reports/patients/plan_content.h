#pragma once

#include "core/clinic/views/chart.h"
#include "ui/document/document.h"

namespace nico {

/// The last twelve weeks of the diary, the forecast with its band, the goals and the quit date.
Figures trackingChart(const Tracking& tracking, int height);
/// A line on how the patient is doing; nothing if that is not known.
Blocks standingBlocks(const Tracking& tracking);
/// The standing, the plan, the chart, the issued week and how earlier ones turned out.
Blocks planBlocks(const PatientRecord& record);
Grid diaryGrid(const Tracking& tracking);

/// One page for the patient: the last issued week's limits, with boxes to tick.
Document handout(const PatientChart& chart);
/// One page to keep a diary on, from tomorrow.
Document blankWeek(const PatientChart& chart);

} // namespace nico
