#pragma once

#include "core/table/readers/cell_grid.h"

namespace nico {

/// How many of the last `rows` sum up the others, with totals, means, deviations and the like.
int countSummaryRows(const CellGrid& grid, const std::vector<int>& rows);

} // namespace nico
