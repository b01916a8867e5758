#pragma once

#include "core/table/import/import_choices.h"
#include "core/table/import/import_report.h"

namespace nico {

struct ColumnMatch {
    /// For each of the kind's fields, positions in the table.
    std::vector<std::vector<int>> columns;
    /// For each column: it feeds no field, and the user has not said that it should not.
    std::vector<char> isFree;
    std::vector<ImportDoubt> doubts;
};

/// A field gets the columns that the user chose, or else those that are plainly its own. Throws for a chosen column
/// that is not there.
ColumnMatch matchColumns(const CellTable& table, const ImportKind& kind, const ImportChoices& choices);

/// The first few cells that are not missing.
QStringList sampleOf(const ColumnCells& cells);

} // namespace nico
