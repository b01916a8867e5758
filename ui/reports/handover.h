#pragma once

#include "core/store/clinic.h"

namespace nico {

/// All of a patient's data, into a folder: the report with the whole timeline as `report.pdf`, every stored row as
/// `record.json`, and `fhir.json`.
void handOver(Clinic& clinic, Id patient, const QString& folder);

} // namespace nico
