#pragma once

#include "core/clinic/exchange/lists/patient_list.h"
#include "core/table/import/mapped_table.h"

namespace nico {

/// Throws for what cannot be so, of that patient or by those rules.
ListedCare careIn(const MappedTable& table, int row, const Patient& patient, const OutcomeRules& rules);

} // namespace nico
