#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_table.h"
#include "core/table/readers/read_options.h"
#include "core/table/table.h"

namespace nico {

/// Gives each column its type. What is ambiguous or mixed becomes that column's `problem`, so that it stops only the
/// work that needs the column. Throws for rows that cannot be read, unless the options skip them.
Table typedTable(const CellTable& cells, const ReadOptions& options = {}, const Progress& progress = {});
Table tableFromCells(CellGrid grid);

/// Makes the options' codes missing values, in all columns but those that name people.
void applyMissingCodes(Table& table, const ReadOptions& options);

/// The column as it would be typed if its present values were read from a file.
Column withInferredType(const Column& column, const std::vector<int>& lines, const ReadOptions& options = {});

/// A column of categories or text. Labels that differ only in letter case, spacing or a closing full stop are one.
Column labelledColumn(const QString& name, const std::vector<std::string_view>& cells);

} // namespace nico
