#include "core/table/column_typing.h"

#include "core/base/parallel.h"
#include "core/base/summary.h"
#include "core/table/cell_values.h"
#include "core/table/table_layout.h"
#include "core/text/dates.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QSet>

#include <map>
#include <unordered_map>

namespace nico {
namespace {

using Cells = std::vector<std::string_view>;

/// A column, and its other reading if the decimal mark alone decides between two.
struct TypedColumn {
    Column column;
    std::vector<double> withDecimalComma;
    char provenMark = 0;
};

/// The unit, if the first value has one typed after it, as in "64 bpm".
std::string unitOf(const Cells& cells)
{
    static const QRegularExpression pattern(uR"(^[-+]?[\d.,]+(\s[\p{L}°%/][\p{L}°%/²]*|%|kg|cm|bpm|mmHg)$)"_s);
    const auto first = std::ranges::find_if_not(cells, isMissingCell);
    return first == cells.end() ? "" : pattern.match(toQt(*first)).captured(1).toStdString();
}

std::optional<std::vector<double>> readNumbers(const Cells& cells, char mark, std::string_view unit)
{
    std::vector<double> values;
    values.reserve(cells.size());
    for (std::string_view cell : cells) {
        const bool missing = isMissingCell(cell);
        if (cell.ends_with(unit))
            cell.remove_suffix(unit.size());
        const auto value = missing ? missingValue : parseNumber(cell, mark);
        // A longer whole number is an id, and would lose its last digits.
        if (!value || (std::abs(*value) > 9e15 && cell.find_first_of("eE") == std::string_view::npos))
            return std::nullopt;
        values.push_back(*value);
    }
    return values;
}

std::optional<TypedColumn> asNumbers(const QString& name, const Cells& cells)
{
    const std::string unit = unitOf(cells);
    auto withPoint = readNumbers(cells, '.', unit);
    const auto hasMark = [](std::string_view cell) {
        return std::ranges::any_of(cell, [](char mark) { return mark == '.' || mark == ','; }) && !isMissingCell(cell);
    };
    if (withPoint && std::ranges::none_of(cells, hasMark))
        return TypedColumn{{name, ColumnType::Number, std::move(*withPoint)}};
    auto withComma = readNumbers(cells, ',', unit);
    if (withPoint && withComma)
        return TypedColumn{{name, ColumnType::Number, std::move(*withPoint)}, std::move(*withComma)};
    if (withPoint || withComma)
        return TypedColumn{
            {name, ColumnType::Number, std::move(withPoint ? *withPoint : *withComma)}, {}, withPoint ? '.' : ','};
    return std::nullopt;
}

std::optional<Column> asDates(const QString& name, const Cells& cells, const std::vector<int>& lines)
{
    std::vector<double> dayFirst, monthFirst;
    bool dayFirstHolds = true, monthFirstHolds = true;
    QString doubt;
    for (int row = 0; row < sizeOf(cells); ++row) {
        const auto readings = isMissingCell(cells[row]) ? DateReadings{} : readDate(toQt(cells[row]));
        if (!readings)
            return std::nullopt;
        const auto days = [&](QDate date) {
            return date.isValid() ? dayNumber(date) + readings->seconds / 86400.0 : missingValue;
        };
        dayFirst.push_back(days(readings->dayFirst));
        monthFirst.push_back(days(readings->monthFirst));
        if (readings->dayFirst == readings->monthFirst)
            continue;
        dayFirstHolds &= readings->dayFirst.isValid();
        monthFirstHolds &= readings->monthFirst.isValid();
        if (doubt.isEmpty())
            doubt = tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the day or the month "
                       "first. Write them like 2024-01-31.")
                        .arg(name, QString::number(lines[row]), toQt(cells[row]));
    }
    return Column{name,
                  ColumnType::Date,
                  dayFirstHolds ? dayFirst : monthFirst,
                  {},
                  dayFirstHolds == monthFirstHolds ? doubt : QString()};
}

/// Names the first odd value in a column that is mostly numbers or mostly dates.
QString mixtureProblem(const Column& column, const std::vector<int>& lines)
{
    std::vector<char> isValue;
    for (const QString& label : column.labels)
        isValue.push_back(isNumberCell(label.toStdString()) || (label[0].isDigit() && readDate(label)));
    int values = 0, words = 0, firstWord = -1;
    for (int row = 0; row < sizeOf(lines); ++row) {
        if (std::isnan(column.values[row]))
            continue;
        if (isValue[static_cast<int>(column.values[row])])
            ++values;
        else if (words++ == 0)
            firstWord = row;
    }
    if (words == 0)
        return std::ranges::any_of(column.labels, [](const QString& label) { return label.contains(u','); })
                   ? tr("Column \"%1\" mixes decimal points and decimal commas.").arg(column.name)
                   : QString();
    if (values < 2 * words)
        return {};
    return tr("Column \"%1\", line %2: \"%3\" is not a number or date like the rest of the column. Correct it, or "
              "leave the cell empty.")
        .arg(column.name, QString::number(lines[firstWord]), column.textAt(firstWord));
}

/// A spreadsheet's date that has lost its format is a number of days since 30 December 1899.
void restoreSerialDates(Column& column)
{
    constexpr double year1982 = 30'000, year2064 = 60'000;
    if (!nameKey(column.name).endsWith(u"date"))
        return;
    if (const Summary days = summarise(column.values); !(days.lowest > year1982 && days.highest < year2064))
        return;
    column.type = ColumnType::Date;
    for (double& day : column.values)
        day += dayNumber(QDate(1899, 12, 30));
}

TypedColumn typeColumn(const QString& name, const Cells& cells, const std::vector<int>& lines)
{
    if (auto numbers = asNumbers(name, cells)) {
        const auto padded = std::ranges::find_if(cells, [](auto cell) {
            return cell.size() > 1 && cell[0] == '0' && cell.find_first_not_of("0123456789") == cell.npos;
        });
        restoreSerialDates(numbers->column);
        numbers->column.paddedDigits = padded == cells.end() ? 0 : sizeOf(*padded);
        return std::move(*numbers);
    }
    if (auto dates = asDates(name, cells, lines))
        return {std::move(*dates)};
    Column column = labelledColumn(name, cells);
    column.problem = mixtureProblem(column, lines);
    if (!column.problem.isEmpty())
        column.type = ColumnType::Text;
    return {std::move(column)};
}

/// Settles a column of numbers like 1,234 or 1.234 by the marks that the other columns prove.
void settleDecimalMark(TypedColumn& typed, const std::vector<TypedColumn>& all, char separator,
                       std::string_view example)
{
    const auto proven = [&](char mark) { return std::ranges::count(all, mark, &TypedColumn::provenMark) > 0; };
    const bool hasComma = example.find(',') != std::string_view::npos;
    if (proven(',') && !proven('.'))
        typed.column.values = std::move(typed.withDecimalComma);
    else if (proven('.') == proven(',') && (hasComma ? separator != ',' : proven(',')))
        typed.column.problem = tr("Column \"%1\": the mark in \"%2\" could stand for decimals or for thousands. Save "
                                  "the file without thousands separators and with decimal points.")
                                   .arg(typed.column.name, toQt(example));
}

QStringList columnNames(const CellGrid& grid, const TableLayout& layout)
{
    int width = grid.width(layout.header);
    for (const int row : layout.dataRows) {
        // A separator inside an unquoted value shifts the rest of its row.
        if (grid.separator && grid.width(row) > grid.fields(layout.header))
            fail(ErrorKind::BadInput, tr("Line %1 has more values than there are column names. A value that holds the "
                                         "separator must be in quotes.")
                                          .arg(grid.line(row)));
        width = std::max(width, grid.width(row));
    }
    QStringList names;
    QSet<QString> taken;
    for (int column = 0; column < width; ++column) {
        const QString written = toQt(grid.cell(layout.header, column)).simplified();
        QString name = written.isEmpty() ? u"column_%1"_s.arg(column + 1) : written;
        for (int copy = 2; taken.contains(name); ++copy)
            name = u"%1_%2"_s.arg(written, QString::number(copy));
        taken << name;
        names << name;
    }
    return names;
}

} // namespace

Column labelledColumn(const QString& name, const Cells& cells)
{
    struct Spelling {
        int count = 0;
        double code = missingValue;
    };
    std::unordered_map<std::string_view, Spelling> spellings;
    std::vector<const Spelling*> ofRow;
    ofRow.reserve(cells.size());
    for (const std::string_view cell : cells) {
        Spelling& spelling = spellings[cell];
        ++spelling.count;
        ofRow.push_back(&spelling);
    }
    std::map<QString, std::vector<std::string_view>> byKey;
    for (const auto& [text, spelling] : spellings) {
        QString key =
            toQt(text).normalized(QString::NormalizationForm_KC).toCaseFolded().simplified().replace(u'’', u'\'');
        if (key.endsWith(u'.'))
            key.chop(1);
        if (!isMissingCell(text))
            byKey[key].push_back(text);
    }
    Column column{name, labelledType(sizeOf(byKey), sizeOf(cells))};
    for (const auto& [key, texts] : byKey) {
        for (const std::string_view text : texts)
            spellings[text].code = sizeOf(column.labels);
        column.labels << toQt(
            std::ranges::min(texts, {}, [&](auto text) { return std::pair(-spellings[text].count, text); }));
    }
    column.values.reserve(cells.size());
    for (const Spelling* spelling : ofRow)
        column.values.push_back(spelling->code);
    return column;
}

Column retyped(const Column& column, const std::vector<int>& lines)
{
    std::vector<std::string> texts(lines.size());
    for (int row = 0; row < sizeOf(lines); ++row)
        texts[row] = column.textAt(row).toStdString();
    Column result = typeColumn(column.name, {texts.begin(), texts.end()}, lines).column;
    result.description = column.description;
    result.madeFrom = column.madeFrom;
    return result;
}

Table tableFromCells(const CellGrid& grid, const Progress& progress, CellText text)
{
    const TableLayout layout = findLayout(grid);
    const QStringList names = columnNames(grid, layout);
    if (1.0 * names.size() * layout.dataRows.size() > mostTableCells)
        fail(ErrorKind::BadInput, tr("The table has more than %1 cells.").arg(formatNumber(mostTableCells)));
    Table table{{}, {}, layout.notes};
    for (const int row : layout.dataRows)
        table.lines.push_back(grid.line(row));
    const auto cellsOf = [&](int column) {
        Cells cells(layout.dataRows.size());
        std::ranges::transform(layout.dataRows, cells.begin(), [&](int row) { return grid.cell(row, column); });
        return cells;
    };

    std::vector<TypedColumn> typed(names.size());
    parallelFor(
        sizeOf(names), [&](int column) { typed[column] = typeColumn(names[column], cellsOf(column), table.lines); },
        progress);
    for (int column = 0; column < sizeOf(names); ++column) {
        if (!typed[column].withDecimalComma.empty()) {
            const Cells cells = cellsOf(column);
            const auto example = std::ranges::find_if(
                cells, [](auto cell) { return cell.size() > 4 && cell.find_first_of(".,") != cell.npos; });
            if (example != cells.end())
                settleDecimalMark(typed[column], typed, grid.separator, *example);
        }
        if (text == CellText::Kept)
            std::ranges::transform(cellsOf(column), std::back_inserter(typed[column].column.written), toQt);
        if (!grid.cell(layout.header, column).empty() || typed[column].column.missingCount() < table.rows())
            table.columns.push_back(std::move(typed[column].column));
    }
    return table;
}

} // namespace nico
