#pragma once

#include "core/records/estimates/assessment.h"
#include "core/records/estimates/outlook.h"

namespace nico {

class Store;

// Each is ready to score that patient, or with 0 anyone.

std::optional<SeverityModel> severityModelOf(Store& store, Id patient);

/// The clinic's own, or else the starter model.
OutlookModel outlookModelOf(Store& store, const Preset& preset, Id patient);

/// Stores each estimate that can be shown and is not stored yet, with the model that made it. Views write nothing, so
/// every command that can give rise to an estimate ends with this.
void storeEstimates(Store& store, Id patient, const Progress& progress = {});

} // namespace nico
