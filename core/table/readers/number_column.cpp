#include "core/table/readers/number_column.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

namespace nico {
namespace {

struct ParsedNumbers {
    std::vector<double> values;
    /// The first cell with a point or a comma.
    std::string_view firstWithMark;
    int paddedDigits = 0;
};

std::optional<ParsedNumbers> parseNumbers(const ColumnCells& cells, char mark, std::string_view unit)
{
    constexpr double maxExactInteger = 9e15;
    ParsedNumbers parsed;
    parsed.values.reserve(cells.size());
    for (int row = 0; row < cells.size(); ++row) {
        const std::string_view cell = cells[row];
        auto [value, hasMark] = parseShortNumber(cell, mark);
        if (std::isnan(value) && !isMissingCell(cell)) {
            const std::string_view withoutUnit =
                cell.ends_with(unit) ? cell.substr(0, cell.size() - unit.size()) : cell;
            value = parseNumber(withoutUnit, mark).value_or(missingValue);
            // A longer whole number is an id, and would lose its last digits.
            if (std::isnan(value) || (std::abs(value) > maxExactInteger && cell.find_first_of("eE") == cell.npos))
                return std::nullopt;
            hasMark = cell.find_first_of(".,") != cell.npos;
        }
        if (parsed.firstWithMark.empty() && hasMark)
            parsed.firstWithMark = cell;
        if (!hasMark && parsed.paddedDigits == 0 && cell.size() > 1 && cell[0] == '0' &&
            cell.find_first_not_of("0123456789") == cell.npos)
            parsed.paddedDigits = sizeOf(cell);
        parsed.values.push_back(value);
    }
    return parsed;
}

} // namespace

std::string unitOf(const ColumnCells& cells)
{
    static const QRegularExpression pattern(uR"(^[-+]?[\d.,]+(\s[\p{L}°%/][\p{L}°%/²]*|%|kg|cm|bpm|mmHg)$)"_s);
    for (int row = 0; row < cells.size(); ++row)
        if (!isMissingCell(cells[row]))
            return pattern.match(toQt(cells[row])).captured(1).toStdString();
    return {};
}

std::optional<NumberColumn> NumberColumn::read(const QString& name, const ColumnCells& cells, std::optional<char> mark)
{
    const std::string unit = unitOf(cells);
    auto withPoint = mark == ',' ? std::nullopt : parseNumbers(cells, '.', unit);
    const bool isSettled = withPoint && (mark || withPoint->firstWithMark.empty());
    auto withComma = isSettled ? std::nullopt : parseNumbers(cells, ',', unit);
    if (!withPoint && !withComma)
        return std::nullopt;
    ParsedNumbers& numbers = withPoint ? *withPoint : *withComma;
    NumberColumn result{{.name = name, .values = std::move(numbers.values), .paddedDigits = numbers.paddedDigits}};
    if (withPoint && withComma) {
        result.withDecimalComma = std::move(withComma->values);
        result.ambiguousCell = numbers.firstWithMark;
    } else if (!numbers.firstWithMark.empty()) {
        result.certainMarks = {.point = withPoint.has_value(), .comma = withComma.has_value()};
    }
    return result;
}

bool NumberColumn::resolveDecimalMark(DecimalMarks inFile, char separator)
{
    if (withDecimalComma.empty())
        return true;
    if (inFile.point != inFile.comma) {
        if (inFile.comma)
            column.values = std::move(withDecimalComma);
        return true;
    }
    // Spreadsheets write semicolons where the comma is the decimal mark, and the point groups thousands.
    return !inFile.point && separator != ';' && ambiguousCell.find(',') == std::string_view::npos;
}

QString describeDoubtfulMark(const QString& column, int line, std::string_view cell)
{
    return tr("Column \"%1\", line %2: the mark in \"%3\" could stand for decimals or for thousands. Choose the "
              "decimal "
              "mark (--decimal-mark point or comma).")
        .arg(column, QString::number(line), toQt(cell));
}

} // namespace nico
