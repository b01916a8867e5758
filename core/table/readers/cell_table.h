#pragma once

#include "core/table/readers/cell_grid.h"

#include <QStringList>

namespace nico {

/// A row that cannot be read.
struct RowProblem {
    int line;
    QString cause;
};

/// A line for each, in the order of the file; of very many, the first thousand.
QStringList describeProblems(std::vector<RowProblem> problems);

/// The table in a file, with its cells as they are written.
struct CellTable {
    CellGrid grid;
    /// No two are equal. A column with neither a heading nor a cell is left out.
    QStringList names;
    /// Positions in the grid.
    std::vector<int> columns;
    std::vector<int> rows;
    /// Those below the headings that were taken for units or labels.
    std::vector<int> unitRows;
    /// 0 if there is none.
    int headerLine = 0;
    int headerRow = -1;
    std::vector<RowProblem> problems;
    /// What was set aside.
    QStringList notes;
    /// Of a workbook: the sheet that was read, and all that have cells.
    QString sheet;
    QStringList sheets;
    /// Those that are not hidden and have the same headings, unless one was asked for.
    QStringList likeSheets;

    /// Finds the table among titles, units, totals and closing remarks. Throws if the sheet is empty or too large.
    static CellTable in(CellGrid grid, std::optional<int> headerLine = {});

    [[nodiscard]] ColumnCells column(int position) const { return {grid, rows, columns[position]}; }
    /// A short label with a number, such as "12 weeks", that stands over this column and perhaps others.
    [[nodiscard]] QString groupAbove(int position) const;
    /// Whether its headings are among the first rows of that sheet too.
    [[nodiscard]] bool sharesHeadingsWith(const CellGrid& other) const;
    [[nodiscard]] int line(int row) const { return grid.line(rows[row]); }
};

} // namespace nico
