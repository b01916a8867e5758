#pragma once

#include "core/records/care/timeline.h"
#include "ui/document/document.h"

namespace nico {

/// The latest quit attempt as a tile; or that there is none.
Tiles::Tile attemptTile(const PatientRecord& record);
/// The latest attempt's four follow-ups with their windows. Nothing if there is no attempt.
Blocks followUpBlocks(const PatientRecord& record, const OutcomeRules& rules);
Grid attemptHistory(const std::vector<Episode>& episodes, const OutcomeRules& rules);

/// CO, FTND and vital signs over time: those that were measured on two days or more.
Blocks trendBlocks(const PatientRecord& whole, const OutcomeRules& rules);

Grid timelineGrid(const std::vector<Event>& events);

} // namespace nico
