#include "core/table/steps/combine.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/readers/column_typing.h"

#include <QHash>

namespace nico {
namespace {

void appendColumn(Column& top, Column bottom, int topRows)
{
    const bool topIsEmpty = top.missingCount() == topRows,
               bottomIsEmpty = bottom.missingCount() == sizeOf(bottom.values);
    if (topIsEmpty) {
        bottom.name = top.name;
        bottom.values.insert(bottom.values.begin(), topRows, missingValue);
        top = std::move(bottom);
        return;
    }
    if (top.problem.isEmpty())
        top.problem = bottom.problem;
    if (bottomIsEmpty || (top.type == bottom.type && top.labels == bottom.labels)) {
        top.values.insert(top.values.end(), bottom.values.begin(), bottom.values.end());
        return;
    }
    std::vector<std::string> texts;
    for (const Column* part : {&top, &bottom})
        for (int row = 0; row < sizeOf(part->values); ++row)
            texts.push_back(part->textAt(row).toStdString());
    const QString problem = top.hasLabels() && bottom.hasLabels()
                                ? top.problem
                                : tr("Column \"%1\" is of type %2 in one file and %3 in the other.")
                                      .arg(top.name, qtNameOf(top.type), qtNameOf(bottom.type));
    top = labelledColumn(top.name, {texts.begin(), texts.end()});
    top.problem = problem;
}

} // namespace

void stackTables(Table& table, const Table& more)
{
    const int topRows = table.rows();
    checkTableSize(topRows + more.rows(), 0);
    if (std::ranges::none_of(more.columns, [&](const Column& column) { return table.find(column.name); }))
        fail(ErrorKind::BadInput, tr("The two tables have no column in common."));
    for (const Column& column : more.columns) {
        if (const Column* same = table.find(column.name); !same || sizeOf(same->values) != topRows)
            table.columns.push_back({column.name, ColumnType::Number, std::vector(topRows, missingValue)});
        appendColumn(table.column(column.name), column, topRows);
    }
    table.lines.insert(table.lines.end(), more.lines.begin(), more.lines.end());
    for (Column& column : table.columns)
        column.values.resize(table.rows(), missingValue);
    table.notes += more.notes;
}

void joinTables(Table& table, const Table& other, const QString& key)
{
    const Column &leftKey = table.column(key), &rightKey = other.column(key);
    QHash<QString, int> rowOfKey;
    for (int row = 0; row < other.rows(); ++row) {
        const QString value = folded(rightKey.textAt(row));
        if (value.isEmpty())
            continue;
        if (rowOfKey.contains(value))
            fail(ErrorKind::BadInput,
                 tr("Line %1 of the other file repeats the %2 \"%3\", so its rows cannot be matched.")
                     .arg(QString::number(other.lines[row]), rightKey.name, rightKey.textAt(row)));
        rowOfKey.insert(value, row);
    }
    std::vector<int> matches(table.rows());
    for (int row = 0; row < table.rows(); ++row)
        matches[row] = rowOfKey.value(folded(leftKey.textAt(row)), -1);
    const auto unmatched = std::ranges::count(matches, -1);
    if (unmatched == table.rows())
        fail(ErrorKind::BadInput, tr("No \"%1\" occurs in both tables.").arg(leftKey.name));
    if (unmatched > 0)
        table.notes << tr("Rows with no match in the joined file, which lack its values: %1.")
                           .arg(formatNumber(static_cast<double>(unmatched)));
    for (const Column& column : other.columns) {
        if (&column == &rightKey)
            continue;
        Column added = column;
        added.values.resize(matches.size());
        std::ranges::transform(matches, added.values.begin(),
                               [&](int row) { return row < 0 ? missingValue : column.values[row]; });
        for (int copy = 2; table.find(added.name); ++copy)
            added.name = u"%1_%2"_s.arg(column.name, QString::number(copy));
        table.columns.push_back(std::move(added));
    }
    table.notes += other.notes;
}

} // namespace nico
