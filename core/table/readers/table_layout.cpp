#include "core/table/readers/table_layout.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

#include "core/numeric/summary.h"
#include "core/table/readers/summary_rows.h"
#include <set>

namespace nico {
namespace {

constexpr int rowsExamined = 200;

bool isDateCell(std::string_view cell)
{
    const QString text = toQt(cell);
    return readDate(text) || readTimeOfDay(text) || (!monthWordIn(text).isEmpty() && text[0].isDigit());
}

bool isWord(std::string_view cell)
{
    return !isMissingCell(cell) && !isNumberCell(cell) && !isDateCell(cell);
}

struct RowShape {
    int filled = 0;
    /// Different ones.
    int words = 0;
    std::vector<std::string_view> values;
};

RowShape shapeOf(const CellGrid& grid, int row)
{
    RowShape shape{grid.filledCells(row)};
    std::set<std::string_view> words;
    for (int column = 0; column < grid.width(row); ++column) {
        if (const std::string_view cell = grid.cell(row, column); isWord(cell))
            words.insert(cell);
        else if (!isMissingCell(cell))
            shape.values.push_back(cell);
    }
    shape.words = sizeOf(words);
    return shape;
}

/// The row with the most words, of those that span the table and come before its values.
int likeliestHeader(const CellGrid& grid)
{
    const int examined = std::min(grid.rows(), rowsExamined);
    int tableFill = 1;
    for (int row = 1; row < examined; ++row)
        tableFill = std::max(tableFill, std::min(grid.filledCells(row - 1), grid.filledCells(row)));
    const auto wideRows = indicesWhere(examined, [&](int row) { return 2 * grid.filledCells(row) > tableFill; });
    const int usualWords = shapeOf(grid, wideRows.back()).words;

    int header = wideRows.front(), valueRows = 0;
    RowShape best = shapeOf(grid, header);
    for (const int row : std::span(wideRows).subspan(1)) {
        if (row + 1 == grid.rows() || (valueRows >= 2 && best.filled >= tableFill))
            break;
        const RowShape shape = shapeOf(grid, row);
        // In a narrow table, lines such as "Exported by,Name" look like a header too, but a blank line ends them.
        const bool opensBlock = grid.line(row) > grid.line(row - 1) + 1 && shape.words > usualWords;
        const bool hasMoreWords = shape.words > best.words || (shape.words == best.words && opensBlock);
        if (hasMoreWords && (shape.values.empty() || shape.filled > best.filled)) {
            header = row;
            best = shape;
            valueRows = 0;
        } else if (shape.words <= usualWords) {
            ++valueRows;
        }
    }
    return header;
}

bool startsWithDigit(std::string_view cell)
{
    return cell.find_first_of("0123456789") == 0;
}

bool isWordOverValues(const CellGrid& grid, int row, int column, const std::vector<int>& others)
{
    const auto holdsValue = [&](int other) { return startsWithDigit(grid.cell(other, column)); };
    return isWord(grid.cell(row, column)) && !holdsValue(row) &&
           2 * std::ranges::count_if(others, holdsValue) > sizeOf(others);
}

/// Headings may be days, weeks or years, which then ascend. Other values show a first row of data.
bool holdsHeadings(const CellGrid& grid, int row)
{
    const auto below = indicesWhere(std::min(grid.rows(), row + rowsExamined), [&](int other) { return other > row; });
    const RowShape shape = shapeOf(grid, row);
    if (shape.values.empty() || std::ranges::any_of(indices(grid.width(row)), [&](int column) {
            return isWordOverValues(grid, row, column, below);
        }))
        return true;
    if (shape.values.size() > 2 && std::ranges::all_of(shape.values, isDateCell))
        return true;
    std::vector<double> numbers;
    numbers.reserve(shape.values.size());
    for (const std::string_view cell : shape.values)
        numbers.push_back(parseNumber(cell, '.').value_or(missingValue));
    const bool ascends =
        std::ranges::adjacent_find(numbers, [](double a, double b) { return !(b > a); }) == numbers.end();
    const bool countsUp = ascends && numbers.back() - numbers.front() == sizeOf(numbers) - 1;
    return sizeOf(numbers) >= 2 && ascends && (sizeOf(numbers) > 2) + (shape.words > 0) + countsUp >= 2;
}

std::optional<int> findHeader(const CellGrid& grid, std::optional<int> headerLine)
{
    if (!headerLine) {
        const int likeliest = likeliestHeader(grid);
        return likeliest > 0 || holdsHeadings(grid, likeliest) ? std::optional(likeliest) : std::nullopt;
    }
    for (int row = 0; *headerLine > 0 && row < grid.rows(); ++row)
        if (grid.line(row) == *headerLine)
            return row;
    if (*headerLine > 0)
        fail(ErrorKind::BadInput, tr("Line %1 is empty, so it cannot hold the column names.").arg(*headerLine));
    return std::nullopt;
}

/// True if every column that holds values below has a word or nothing in this row, and one has a word.
bool hasWordsForValues(const CellGrid& grid, int row, const std::vector<int>& others)
{
    bool found = false;
    for (int column = 0; column < grid.width(row); ++column) {
        const std::string_view cell = grid.cell(row, column);
        if (!isMissingCell(cell) && !isWord(cell))
            return false;
        found |= isWordOverValues(grid, row, column, others);
    }
    return found;
}

/// A first row of data can have words for values too: it shares a label with a later row, or says why one is missing.
bool looksLikeData(const CellGrid& grid, int row, const std::vector<int>& others)
{
    static const QRegularExpression noValue(
        uR"(^(unknown|not .*|none|no|refused|declined|missing|don.t know|dk|pending|tbc|([<>≤≥~]=?|about) ?\d.*)$)"_s);
    return std::ranges::any_of(indices(grid.width(row)), [&](int column) {
        const std::string_view cell = grid.cell(row, column);
        return !isMissingCell(cell) &&
               (folded(toQt(cell)).contains(noValue) ||
                std::ranges::any_of(others, [&](int other) { return grid.cell(other, column) == cell; }));
    });
}

/// A row of units has words, or only dashes, where the others have values.
bool isUnitsRow(const CellGrid& grid, int row, const std::vector<int>& others, int columns)
{
    const auto isDash = [&](int column) {
        return grid.cell(row, column).find_first_not_of("-–—") == std::string_view::npos;
    };
    return (hasWordsForValues(grid, row, others) && !looksLikeData(grid, row, others)) ||
           (columns > 1 && std::ranges::all_of(indices(grid.width(row)), isDash));
}

} // namespace

TableLayout findLayout(const CellGrid& grid, std::optional<int> headerLine)
{
    if (grid.rows() == 0)
        fail(ErrorKind::BadInput, tr("The file is empty."));
    TableLayout layout{findHeader(grid, headerLine)};
    const int header = layout.header.value_or(-1), columns = grid.width(std::max(header, 0));
    const auto repeatsHeader = [&](int row) {
        for (int column = 0; layout.header && column < columns; ++column)
            if (grid.cell(row, column) != grid.cell(header, column))
                return false;
        return layout.header.has_value();
    };
    auto& rows = layout.dataRows;
    rows = indicesWhere(grid.rows(), [&](int row) { return row > header && !repeatsHeader(row); });
    const auto sample = [&] {
        return std::vector(rows.begin() + 1, rows.begin() + std::min(sizeOf(rows), rowsExamined));
    };

    constexpr size_t mostUnitRows = 2;
    while (layout.header && rows.size() > 1 && layout.unitRows.size() < mostUnitRows &&
           isUnitsRow(grid, rows.front(), sample(), columns)) {
        layout.unitRows.push_back(rows.front());
        rows.erase(rows.begin());
    }
    const auto close = [&](int count) {
        layout.closingRows.insert(layout.closingRows.begin(), rows.end() - count, rows.end());
        rows.resize(rows.size() - count);
    };
    const auto isFootnote = [&](int row) {
        return grid.filledCells(row) == 1 && columns > 1 &&
               (grid.cell(row, 0).starts_with("```") || hasWordsForValues(grid, row, sample()));
    };
    while (rows.size() > 1 && isFootnote(rows.back()))
        close(1);
    close(countSummaryRows(grid, rows));
    return layout;
}

} // namespace nico
