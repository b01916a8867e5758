#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

// What stays when two records turn out to be one person's.

/// Where they differ `kept` wins. Consent remains only where both gave it.
Patient mergedDetails(Patient kept, const Patient& duplicate);

/// The days of the duplicate's diary that take the place of those of `kept`, which are missing or only recalled.
std::vector<int> daysFromDuplicate(const CountSeries& kept, const CountSeries& duplicate);

} // namespace nico
