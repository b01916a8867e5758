#include "core/table/table.h"

#include "core/text/text.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>
#include <map>

namespace nico {

QString Column::textAt(int row) const
{
    const double value = values[row];
    if (std::isnan(value))
        return {};
    if (hasLabels())
        return labels[static_cast<int>(value)];
    if (type == ColumnType::Number)
        return plainNumber(value, 15);
    const QDateTime moment = QDateTime::fromSecsSinceEpoch(std::llround(value * 86400), QTimeZone::utc());
    return moment.toString(value == std::floor(value) ? u"yyyy-MM-dd" : u"yyyy-MM-dd HH:mm:ss");
}

int Column::missingCount() const
{
    return static_cast<int>(std::ranges::count_if(values, [](double value) { return std::isnan(value); }));
}

Column Column::asCategories() const
{
    std::map<double, int> firstRows;
    for (int row = 0; row < sizeOf(values); ++row)
        if (!std::isnan(values[row]))
            firstRows.try_emplace(values[row], row);
    Column result{name, ColumnType::Category, values, {}, problem, description, {}, madeFrom};
    for (auto& [value, row] : firstRows) {
        result.labels << textAt(std::exchange(row, sizeOf(result.labels)));
        if (!codes.isEmpty())
            result.codes << codes.value(static_cast<int>(value));
    }
    for (double& value : result.values)
        if (!std::isnan(value))
            value = firstRows[value];
    return result;
}

void Column::requireSound() const
{
    if (!problem.isEmpty())
        fail(ErrorKind::BadInput, problem);
}

void Column::requireNumbers() const
{
    requireSound();
    if (type != ColumnType::Number)
        fail(ErrorKind::BadInput, tr("Column \"%1\" must hold numbers, but holds values such as \"%2\".")
                                      .arg(name, asCategories().labels.value(0)));
}

const Column* Table::find(const QString& name) const
{
    auto found = std::ranges::find(columns, name, &Column::name);
    if (found == columns.end() && !nameKey(name).isEmpty())
        found = std::ranges::find(columns, nameKey(name), [](const Column& column) { return nameKey(column.name); });
    return found == columns.end() ? nullptr : &*found;
}

const Column& Table::column(const QString& name) const
{
    if (const Column* found = find(name))
        return *found;
    QStringList names;
    for (const Column& column : columns)
        names << column.name;
    constexpr int mostListed = 80;
    fail(ErrorKind::BadInput,
         tr("There is no column \"%1\". The columns are: %2.")
             .arg(name, names.mid(0, mostListed).join(u", ") + (names.size() > mostListed ? u", …"_s : QString())));
}

Table Table::pickRows(const std::vector<int>& picked) const
{
    Table result{{}, pick(lines, picked), notes, sheet, sheets};
    for (const Column& column : columns)
        result.columns.push_back({column.name, column.type, pick(column.values, picked), column.labels, column.problem,
                                  column.description, column.codes, column.madeFrom, column.paddedDigits});
    return result;
}

ColumnType labelledType(int labels, int rows)
{
    return labels > mostCategories || (labels > 20 && 2 * labels > rows) ? ColumnType::Text : ColumnType::Category;
}

} // namespace nico
