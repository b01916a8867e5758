#pragma once

#include "core/table/readers/distinct_cells.h"
#include "core/table/table.h"

namespace nico {

/// Empty unless each cell is a date or missing. The order of day, month and year is one for the whole column; if
/// neither its dates nor a name like "seen (dd/mm/yy)" shows it, that is the column's problem. `note` tells of short
/// years.
std::optional<Column> readDateColumn(const QString& name, const DistinctCells& cells, const std::vector<int>& lines,
                                     QString& note);

/// Turns numbers into dates if the column is named as one, and holds either a spreadsheet's serial dates (days since
/// 30 December 1899) or numbers like 20240131.
void convertNumericDates(Column& column);

} // namespace nico
