#pragma once

#include "core/records/care/patient_record.h"
#include "ui/document/document.h"

namespace nico {

/// Its alerts, and what was found and done.
Blocks visitBlocks(Clinic& clinic, const Visit& visit, const PatientRecord& record);
Grid visitHistory(const std::vector<Visit>& visits);

/// Plain text for the main medical record.
QString visitSummary(Clinic& clinic, const Visit& visit);
Document doctorLetter(Clinic& clinic, const Visit& visit);

} // namespace nico
