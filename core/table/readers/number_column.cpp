#include "core/table/readers/number_column.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

namespace nico {
namespace {

struct ReadNumbers {
    std::vector<double> values;
    /// The first cell with a point or a comma.
    std::string_view marked;
    int paddedDigits = 0;
};

std::optional<ReadNumbers> readNumbers(const ColumnCells& cells, char mark, std::string_view unit)
{
    ReadNumbers read;
    read.values.reserve(cells.size());
    for (int row = 0; row < cells.size(); ++row) {
        const std::string_view cell = cells[row];
        auto [value, hasMark] = parseShortNumber(cell, mark);
        if (std::isnan(value) && !isMissingCell(cell)) {
            value = parseNumber(cell.substr(0, cell.size() - (cell.ends_with(unit) ? unit.size() : 0)), mark)
                        .value_or(missingValue);
            // A longer whole number is an id, and would lose its last digits.
            if (std::isnan(value) || (std::abs(value) > 9e15 && cell.find_first_of("eE") == cell.npos))
                return std::nullopt;
            hasMark = cell.find_first_of(".,") != cell.npos;
        }
        if (read.marked.empty() && hasMark)
            read.marked = cell;
        if (!hasMark && read.paddedDigits == 0 && cell.size() > 1 && cell[0] == '0' &&
            cell.find_first_not_of("0123456789") == cell.npos)
            read.paddedDigits = sizeOf(cell);
        read.values.push_back(value);
    }
    return read;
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

std::optional<NumberColumn> NumberColumn::read(const QString& name, const ColumnCells& cells)
{
    const std::string unit = unitOf(cells);
    auto withPoint = readNumbers(cells, '.', unit);
    auto withComma = withPoint && withPoint->marked.empty() ? std::nullopt : readNumbers(cells, ',', unit);
    if (!withPoint && !withComma)
        return std::nullopt;
    ReadNumbers& numbers = withPoint ? *withPoint : *withComma;
    NumberColumn result{{.name = name, .values = std::move(numbers.values), .paddedDigits = numbers.paddedDigits}};
    if (withPoint && withComma) {
        result.withDecimalComma = std::move(withComma->values);
        result.doubtfulCell = numbers.marked;
    } else if (!numbers.marked.empty()) {
        result.provenMark = withPoint ? '.' : ',';
    }
    return result;
}

void NumberColumn::settleMark(std::string_view provenMarks, char separator)
{
    if (withDecimalComma.empty())
        return;
    const auto proven = [&](char mark) { return provenMarks.find(mark) != std::string_view::npos; };
    const bool hasComma = doubtfulCell.find(',') != std::string_view::npos;
    if (proven(',') && !proven('.'))
        column.values = std::move(withDecimalComma);
    else if (proven('.') == proven(',') && (hasComma ? separator != ',' : proven(',')))
        column.problem = tr("Column \"%1\": the mark in \"%2\" could stand for decimals or for thousands. Save "
                            "the file without thousands separators and with decimal points.")
                             .arg(column.name, toQt(doubtfulCell));
    // Spreadsheets write semicolons where the comma is the decimal mark, and the point groups thousands.
    else if (provenMarks.empty() && separator == ';')
        column.problem =
            tr("Column \"%1\": between semicolons, the point in \"%2\" could stand for thousands. Save the "
               "file as xlsx, or with commas between the columns.")
                .arg(column.name, toQt(doubtfulCell));
}

} // namespace nico
