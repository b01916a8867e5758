#include "core/table/readers/table_layout.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

#include <set>

namespace nico {
namespace {

constexpr int rowsExamined = 60;

bool isWord(std::string_view cell)
{
    return !isMissingCell(cell) && !isNumberCell(cell) && !readDate(toQt(cell));
}

/// A header has many different words and few values.
int headerScore(const CellGrid& grid, int row)
{
    std::set<std::string_view> words;
    int values = 0;
    for (int column = 0; column < grid.width(row); ++column) {
        const std::string_view cell = grid.cell(row, column);
        if (isWord(cell))
            words.insert(cell);
        else if (!cell.empty())
            ++values;
    }
    return sizeOf(words) - values;
}

int median(std::vector<int> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

int findHeader(const CellGrid& grid)
{
    std::vector<int> filled, scores;
    for (int row = 0; row < std::min(grid.rows(), rowsExamined); ++row) {
        filled.push_back(grid.filledCells(row));
        scores.push_back(headerScore(grid, row));
    }
    const int medianFill = median(filled), medianScore = median(scores);
    int header = -1, valueRows = 0;
    for (int row = 0; row < sizeOf(filled); ++row) {
        if (2 * filled[row] <= medianFill || (header >= 0 && row + 1 == grid.rows()))
            continue;
        // In a narrow table, lines such as "Exported by,Name" look like a header too, but a blank line ends them.
        const bool opensBlock = row > 0 && grid.line(row) > grid.line(row - 1) + 1 && scores[row] > medianScore;
        if (header < 0 || scores[row] > scores[header] || (scores[row] == scores[header] && opensBlock)) {
            header = row;
            valueRows = 0;
        }
        // Below two full rows of values, no header can follow.
        if (row > header && filled[row] >= medianFill && scores[row] <= medianScore)
            ++valueRows;
        if (valueRows == 2 && filled[header] >= medianFill)
            break;
    }
    return header;
}

/// True if every column that holds values below has a word or nothing in this row, and one has a word.
bool hasWordsForValues(const CellGrid& grid, int row, const std::vector<int>& others)
{
    bool found = false;
    for (int column = 0; column < grid.width(row); ++column) {
        const std::string_view cell = grid.cell(row, column);
        if (!isMissingCell(cell) && !isWord(cell))
            return false;
        const auto startsWithDigit = [&](int other) {
            return grid.cell(other, column).find_first_of("0123456789") == 0;
        };
        found |= isWord(cell) && !startsWithDigit(row) &&
                 2 * std::ranges::count_if(others, startsWithDigit) > sizeOf(others);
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

/// It opens with a word that no other row has there, and holds only numbers besides.
bool isTotalsRow(const CellGrid& grid, int row)
{
    static const QStringList words{u"total"_s, u"totals"_s, u"grandtotal"_s, u"sum"_s, u"mean"_s, u"average"_s};
    const auto filled =
        indicesWhere(grid.width(row), [&](int column) { return !isMissingCell(grid.cell(row, column)); });
    if (filled.empty())
        return false;
    const std::string_view word = grid.cell(row, filled[0]);
    return words.contains(nameKey(toQt(word))) &&
           std::all_of(filled.begin() + 1, filled.end(),
                       [&](int column) { return isNumberCell(grid.cell(row, column)); }) &&
           indicesWhere(row, [&](int above) { return grid.cell(above, filled[0]) == word; }).empty();
}

} // namespace

TableLayout findLayout(const CellGrid& grid)
{
    if (grid.rows() == 0)
        fail(ErrorKind::BadInput, tr("The file is empty."));
    TableLayout layout{findHeader(grid)};
    const int header = layout.header;
    const bool hasOnlyValues = headerScore(grid, header) == -grid.filledCells(header);
    if (hasOnlyValues)
        fail(ErrorKind::BadInput,
             tr("Line %1 holds values where the column names should be. Add a row of names.").arg(grid.line(header)));
    if (header > 0)
        layout.notes << tr("The column names are on line %1; the lines above it were skipped.").arg(grid.line(header));

    const auto repeatsHeader = [&](int row) {
        for (int column = 0; column < grid.width(header); ++column)
            if (grid.cell(row, column) != grid.cell(header, column))
                return false;
        return true;
    };
    auto& rows = layout.dataRows;
    rows = indicesWhere(grid.rows(), [&](int row) { return row > header && !repeatsHeader(row); });
    if (rows.size() < 2)
        return layout;

    const std::vector sample(rows.begin() + 1, rows.begin() + std::min(sizeOf(rows), rowsExamined));
    const auto skip = [&](auto position) {
        layout.notes << tr("Line %1 is not a row of data and was skipped.").arg(grid.line(*position));
        rows.erase(position);
    };
    if (isUnitsRow(grid, rows.front(), sample, grid.width(header)))
        skip(rows.begin());
    const auto isFootnote = [&](int row) {
        return grid.filledCells(row) == 1 && grid.width(header) > 1 &&
               (grid.cell(row, 0).starts_with("```") || hasWordsForValues(grid, row, sample));
    };
    while (rows.size() > 1 && (isFootnote(rows.back()) || isTotalsRow(grid, rows.back())))
        skip(rows.end() - 1);
    return layout;
}

} // namespace nico
