#include "core/table/readers/column_typing.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/parallel.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"
#include "core/table/readers/date_column.h"
#include "core/table/readers/number_column.h"
#include "core/table/readers/table_layout.h"

#include <QSet>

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
              "leave the cell empty.")
        .arg(column.name, QString::number(lines[firstWord]), column.textAt(firstWord));
}

TypedColumn inferColumn(const QString& name, const ColumnCells& cells, const std::vector<int>& lines)
{
    if (auto numbers = NumberColumn::read(name, cells)) {
        convertNumericDates(numbers->column);
        return {std::move(*numbers)};
    }
    const DistinctCells distinct(cells);
    QString note;
    if (auto dates = readDateColumn(name, distinct, lines, note))
        return {{std::move(*dates)}, note};
    Column column = withLabels(name, distinct);
    column.problem = mixedTypeProblem(column, toQt(unitOf(cells)), lines);
    if (!column.problem.isEmpty())
        column.type = ColumnType::Text;
    return {{std::move(column)}};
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

Column labelledColumn(const QString& name, const std::vector<std::string_view>& cells)
{
    return withLabels(name, DistinctCells(cells));
}

Column withInferredType(const Column& column, const std::vector<int>& lines)
{
    CellGrid grid;
    for (int row = 0; row < sizeOf(lines); ++row) {
        grid.addCell(column.textAt(row).toStdString());
        // A row without any text would not be kept.
        grid.addCell("-");
        grid.endRow(lines[row]);
    }
    Column result = inferColumn(column.name, {grid, indices(grid.rows()), 0}, lines).column;
    result.description = column.description;
    result.derivedFrom = column.derivedFrom;
    return result;
}

Table tableFromCells(const CellGrid& grid, const Progress& progress, CellText text)
{
    const TableLayout layout = findLayout(grid);
    const QStringList names = columnNames(grid, layout);
    checkTableSize(sizeOf(layout.dataRows), names.size());
    Table table{.notes = layout.notes};
    for (const int row : layout.dataRows)
        table.lines.push_back(grid.line(row));
    const auto cellsOf = [&](int column) { return ColumnCells{grid, layout.dataRows, column}; };

    std::vector<TypedColumn> typed(names.size());
    parallelFor(
        sizeOf(names), [&](int column) { typed[column] = inferColumn(names[column], cellsOf(column), table.lines); },
        progress);
    DecimalMarks marks;
    for (const TypedColumn& column : typed) {
        marks.point |= column.certainMarks.point;
        marks.comma |= column.certainMarks.comma;
    }
    for (int column = 0; column < sizeOf(names); ++column) {
        typed[column].resolveDecimalMark(marks, grid.separator);
        if (!typed[column].note.isEmpty())
            table.notes << typed[column].note;
        for (int row = 0; text == CellText::Kept && row < table.rows(); ++row)
            typed[column].column.written << toQt(cellsOf(column)[row]);
        if (!grid.cell(layout.header, column).empty() || typed[column].column.missingCount() < table.rows())
            table.columns.push_back(std::move(typed[column].column));
    }
    return table;
}

} // namespace nico
