#pragma once

#include "core/records/estimates/outlook.h"
#include "ui/document/document.h"

// For the clinician's screen. None of this goes into a report, which a patient may be handed.
namespace nico {

Blocks intakeBlocks(const Intake& intake);

/// The factors come as a chart, or for a terminal as a table.
Blocks outlookBlocks(const std::vector<Outlook>& outlooks, bool withCharts);

/// The model's card, and how it has done in this clinic.
Blocks trackRecordBlocks(const TrackRecord& record);

/// A newly trained model beside the one in use.
QString describeReplacement(const ModelCard& card, const TrackRecord& inUse);

} // namespace nico
