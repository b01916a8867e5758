#pragma once

#include "app/cli/console.h"
#include "core/records/care/patient_record.h"

namespace nico::cli {

/// What stands at the top of the patient's page in the window: their open alerts and cautions.
void noteAlertsAndCautions(const PatientRecord& record, Console& console);

} // namespace nico::cli
