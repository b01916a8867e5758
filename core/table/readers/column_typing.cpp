#include "core/table/readers/column_typing.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/parallel.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"
#include "core/table/person_headings.h"
#include "core/table/readers/date_column.h"
#include "core/table/readers/number_column.h"

namespace nico {
namespace {

struct TypedColumn : NumberColumn {
    QString note;
};

/// What the spellings of one label share.
std::string labelKey(std::string_view text)
{
    std::string key(text);
    if (std::ranges::all_of(key, [](unsigned char byte) { return byte > ' ' && byte < 128; }))
        std::ranges::transform(key, key.begin(), [](char letter) { return QChar::toLower(letter); });
    else
        key = toQt(text)
                  .normalized(QString::NormalizationForm_KC)
                  .toCaseFolded()
                  .simplified()
                  .replace(u'’', u'\'')
                  .toStdString();
    if (key.ends_with('.'))
        key.pop_back();
    return key;
}

Column withLabels(const QString& name, const DistinctCells& cells)
{
    struct Spelling {
        std::string key;
        int text;
    };
    std::vector<Spelling> spellings;
    spellings.reserve(cells.texts.size());
    for (int i = 0; i < sizeOf(cells.texts); ++i)
        if (!isMissingCell(cells.texts[i]))
            spellings.push_back({labelKey(cells.texts[i]), i});
    // The commonest spelling of a label comes first, and stands for all.
    const std::vector<int> counts = tally(cells.indexOfRow, sizeOf(cells.texts));
    std::ranges::sort(spellings, [&](const Spelling& one, const Spelling& other) {
        if (const int order = one.key.compare(other.key); order != 0)
            return order < 0;
        if (counts[one.text] != counts[other.text])
            return counts[one.text] > counts[other.text];
        return cells.texts[one.text] < cells.texts[other.text];
    });
    QStringList labels;
    std::vector<double> codes(cells.texts.size(), missingValue);
    for (int i = 0; i < sizeOf(spellings); ++i) {
        if (i == 0 || spellings[i].key != spellings[i - 1].key)
            labels << toQt(cells.texts[spellings[i].text]);
        codes[spellings[i].text] = sizeOf(labels) - 1;
    }
    return {.name = name,
            .type = labelledType(sizeOf(labels), sizeOf(cells.indexOfRow)),
            .values = cells.perRow(codes),
            .labels = labels};
}

/// Names the first odd value in a column that is mostly numbers or mostly dates.
QString mixedTypeProblem(const Column& column, const QString& unit, const std::vector<int>& lines)
{
    std::vector<char> isValue;
    for (const QString& label : column.labels) {
        const QString withoutUnit = label.endsWith(unit) ? label.chopped(unit.size()) : label;
        isValue.push_back(!label[0].isLetter() &&
                          (isNumberCell(withoutUnit.toStdString()) || (label[0].isDigit() && readDate(label))));
    }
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
              "name it as a code for a missing value (--missing-codes).")
        .arg(column.name, QString::number(lines[firstWord]), column.textAt(firstWord));
}

/// A number is a date only under such a heading, and only in a range that no measure is likely to have.
bool holdsDatesAsNumbers(const Column& column)
{
    constexpr double serial1982 = 30'000, serial2064 = 60'000;
    if (!nameKey(column.name).endsWith(u"date"))
        return false;
    const Summary numbers = summarise(column.values);
    return numbers.lowest > serial1982 && (numbers.highest < serial2064 || numbers.lowest > 1900'00'00);
}

std::optional<TypedColumn> asDates(const QString& name, const ColumnCells& cells, DateColumn::Numbers numbers,
                                   const std::vector<int>& lines, std::optional<DateOrder> chosen)
{
    const DateColumn dates(name, DistinctCells(cells), numbers);
    if (!dates.holdsOnlyDates())
        return std::nullopt;
    const auto order = dates.settledOrder(chosen);
    TypedColumn typed{{{name, ColumnType::Date}}, dates.noteOnYears()};
    if (!order)
        typed.column.problem = dates.describeDoubt([&](int row) { return lines[row]; });
    for (int row = 0; row < cells.size(); ++row) {
        const DateReadings* readings = dates.at(row);
        const QDate day = readings ? readings->in(order.value_or(DateOrder::DayFirst)) : QDate();
        typed.column.values.push_back(
            day.isValid() ? dayNumber(day) + 1.0 * readings->seconds.value_or(0) / secondsPerDay : missingValue);
        if (readings && !day.isValid() && typed.column.problem.isEmpty())
            typed.column.problem = tr("Column \"%1\", line %2: \"%3\" is no date in the chosen order.")
                                       .arg(name, QString::number(lines[row]), toQt(cells[row]));
    }
    return typed;
}

TypedColumn inferColumn(const QString& name, const ColumnCells& cells, const std::vector<int>& lines,
                        const ReadOptions& options)
{
    using enum DateColumn::Numbers;
    auto numbers = NumberColumn::read(name, cells, options.decimalMark);
    if (numbers ? holdsDatesAsNumbers(numbers->column) : beginsWithDates(cells))
        if (auto dates = asDates(name, cells, numbers ? MayBeDates : AreNoDates, lines, options.dateOrder))
            return std::move(*dates);
    if (numbers)
        return {std::move(*numbers)};
    Column column = withLabels(name, DistinctCells(cells));
    column.problem = mixedTypeProblem(column, toQt(unitOf(cells)), lines);
    if (!column.problem.isEmpty())
        column.type = ColumnType::Text;
    return {{std::move(column)}};
}

/// It stays text, so that neither reading is used by mistake.
Column withDoubtfulMark(const NumberColumn& numbers, const ColumnCells& cells, const std::vector<int>& lines)
{
    const DistinctCells distinct(cells);
    const int row = indexOf(distinct.indexOfRow, indexOf(distinct.texts, numbers.ambiguousCell));
    Column column = withLabels(numbers.column.name, distinct);
    column.type = ColumnType::Text;
    column.problem = describeDoubtfulMark(column.name, lines[row], numbers.ambiguousCell);
    return column;
}

} // namespace

Column labelledColumn(const QString& name, const std::vector<std::string_view>& cells)
{
    return withLabels(name, DistinctCells(cells));
}

Column withInferredType(const Column& column, const std::vector<int>& lines, const ReadOptions& options)
{
    CellGrid grid;
    for (int row = 0; row < sizeOf(lines); ++row) {
        grid.addCell(column.textAt(row).toStdString());
        // A row without any text would not be kept.
        grid.addCell("-");
        grid.endRow(lines[row]);
    }
    Column result = inferColumn(column.name, {grid, indices(grid.rows()), 0}, lines, options).column;
    result.description = column.description;
    result.derivedFrom = column.derivedFrom;
    return result;
}

Table typedTable(const CellTable& cells, const ReadOptions& options, const Progress& progress)
{
    const QStringList problems = describeProblems(cells.problems);
    if (!problems.isEmpty() && !options.skipsBadRows)
        fail(ErrorKind::BadInput,
             problems.join(u'\n') + u'\n' + tr("Correct these rows, or go on without them (--confirm)."));
    Table table{.notes = cells.notes + problems, .sheet = cells.sheet, .sheets = cells.sheets};
    for (const int row : cells.rows)
        table.lines.push_back(cells.grid.line(row));

    std::vector<TypedColumn> typed(cells.names.size());
    parallelFor(
        sizeOf(typed),
        [&](int column) {
            typed[column] = inferColumn(cells.names[column], cells.column(column), table.lines, options);
        },
        progress);
    DecimalMarks marks;
    for (const TypedColumn& column : typed) {
        marks.point |= column.certainMarks.point;
        marks.comma |= column.certainMarks.comma;
    }
    for (int column = 0; column < sizeOf(typed); ++column) {
        TypedColumn& one = typed[column];
        if (!one.note.isEmpty())
            table.notes << one.note;
        table.columns.push_back(one.resolveDecimalMark(marks, cells.grid.separator)
                                    ? std::move(one.column)
                                    : withDoubtfulMark(one, cells.column(column), table.lines));
    }
    applyMissingCodes(table, options);
    return table;
}

Table tableFromCells(CellGrid grid)
{
    return typedTable(CellTable::in(std::move(grid)));
}

void applyMissingCodes(Table& table, const ReadOptions& options)
{
    QStringList counts;
    for (Column& column : table.columns) {
        if (options.missingCodes.isEmpty() || column.type == ColumnType::Date || personHeadings().covers(column.name))
            continue;
        const Column kinds = column.asCategories();
        const auto codes = indicesWhere(sizeOf(kinds.labels), [&](int kind) {
            return options.isMissingCode(kinds.labels[kind]) || options.isMissingCode(kinds.codes.value(kind));
        });
        const auto coded = indicesWhere(table.rows(), [&](int row) { return contains(codes, kinds.values[row]); });
        if (coded.empty())
            continue;
        for (const int row : coded)
            column.values[row] = missingValue;
        if (column.hasLabels())
            column = column.codes.isEmpty() ? withInferredType(column, table.lines, options) : column.asCategories();
        counts << u"%1 (%2)"_s.arg(column.name, formatNumber(sizeOf(coded)));
    }
    if (!counts.isEmpty())
        table.notes << tr("Codes for a missing value were found in: %1.").arg(counts.join(u", "));
}

} // namespace nico
