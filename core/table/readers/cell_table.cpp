#include "core/table/readers/cell_table.h"

#include "core/base/text/text.h"
#include "core/table/readers/table_layout.h"
#include "core/table/table.h"

#include <QRegularExpression>
#include <QSet>

namespace nico {
namespace {

/// A typed table takes room for each cell, also for those that the file does not even have a separator for.
void checkNotHollow(const CellTable& table, int width)
{
    constexpr qint64 alwaysAllowed = 10'000'000, cellsForEachWritten = 50;
    qint64 written = 0;
    for (const int row : table.rows)
        written += table.grid.fields(row);
    if (const qint64 cells = 1LL * sizeOf(table.rows) * width;
        cells > std::max(alwaysAllowed, cellsForEachWritten * written))
        fail(ErrorKind::BadInput, tr("The table has %1 columns, but nearly all of its rows end after a few. Delete the "
                                     "columns that are not in use.")
                                      .arg(formatNumber(width)));
}

/// A separator inside an unquoted value shifts the rest of its row.
void setAsideShiftedRows(CellTable& table, int header)
{
    std::erase_if(table.rows, [&](int row) {
        const bool isShifted = table.grid.separator != 0 && table.grid.width(row) > table.grid.fields(header);
        if (isShifted)
            table.problems.push_back({table.grid.line(row), tr("It has more values than there are column names. A "
                                                               "value that holds the separator must be in quotes.")});
        return isShifted;
    });
}

void nameColumns(CellTable& table, std::optional<int> header)
{
    const CellGrid& grid = table.grid;
    int width = header ? grid.width(*header) : 0;
    for (const int row : table.rows)
        width = std::max(width, grid.width(row));
    checkTableSize(sizeOf(table.rows), width);
    checkNotHollow(table, width);
    QSet<QString> taken;
    for (int column = 0; column < width; ++column) {
        const QString written = header ? toQt(grid.cell(*header, column)).simplified() : QString();
        if (written.isEmpty() &&
            std::ranges::all_of(table.rows, [&](int row) { return grid.cell(row, column).empty(); }))
            continue;
        QString name = written.isEmpty() ? unnamedColumn(column + 1) : written;
        for (int copy = 2; taken.contains(name); ++copy)
            name = u"%1_%2"_s.arg(written, QString::number(copy));
        taken << name;
        table.names << name;
        table.columns.push_back(column);
    }
}

QString noteOnSkipping(const CellGrid& grid, int row)
{
    constexpr int shown = 40;
    QStringList cells;
    for (int column = 0; column < std::min(grid.width(row), shown); ++column)
        cells << toQt(grid.cell(row, column));
    cells.removeAll(QString());
    return tr("Line %1 is not a row of data and was skipped: %2")
        .arg(grid.line(row))
        .arg(cells.join(u", ").left(shown));
}

} // namespace

QStringList describeProblems(std::vector<RowProblem> problems)
{
    constexpr int mostListed = 1000;
    std::ranges::stable_sort(problems, {}, &RowProblem::line);
    QStringList lines;
    for (const auto& [line, cause] : std::span(problems).first(std::min(sizeOf(problems), mostListed)))
        lines << tr("Line %1: %2").arg(line).arg(cause);
    if (sizeOf(problems) > mostListed)
        lines << tr("More such rows: %1.").arg(formatNumber(sizeOf(problems) - mostListed));
    return lines;
}

QString CellTable::groupAbove(int position) const
{
    static const QRegularExpression label(uR"(^\D{0,12}\d\d?\D{0,20}$)"_s);
    // What stands in the first column is a title.
    for (int column = columns[position]; headerRow > 0 && column > 0; --column)
        if (const QString above = toQt(grid.cell(headerRow - 1, column)); !above.isEmpty())
            return above.contains(label) ? above : QString();
    return {};
}

bool CellTable::sharesHeadingsWith(const CellGrid& other) const
{
    constexpr int rowsExamined = 20;
    for (int row = 0; headerRow >= 0 && row < std::min(other.rows() - 1, rowsExamined); ++row) {
        const auto isHeading = [&](int column) { return findName(names, toQt(other.cell(row, column))) >= 0; };
        if (2 * std::ranges::count_if(indices(std::min(other.width(row), rowsExamined)), isHeading) >
            std::min(sizeOf(names), rowsExamined))
            return true;
    }
    return false;
}

CellTable CellTable::in(CellGrid grid, std::optional<int> headerLine)
{
    TableLayout layout = findLayout(grid, headerLine);
    CellTable table{.grid = std::move(grid), .rows = std::move(layout.dataRows), .unitRows = layout.unitRows};
    if (layout.header) {
        table.headerRow = *layout.header;
        table.headerLine = table.grid.line(*layout.header);
        setAsideShiftedRows(table, *layout.header);
    }
    nameColumns(table, layout.header);
    if (!layout.header)
        table.notes << tr("The table has no column names, so its columns are numbered.");
    else if (*layout.header > 0)
        table.notes << tr("The column names are on line %1; the lines above it were skipped.").arg(table.headerLine);
    for (const auto& rows : {layout.unitRows, layout.closingRows})
        for (const int row : rows)
            table.notes << noteOnSkipping(table.grid, row);
    return table;
}

} // namespace nico
