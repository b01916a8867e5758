#include "core/table/table.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>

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
    const QDateTime moment = QDateTime::fromSecsSinceEpoch(std::llround(value * secondsPerDay), QTimeZone::utc());
    return moment.toString(value == std::floor(value) ? u"yyyy-MM-dd" : u"yyyy-MM-dd HH:mm:ss");
}

int Column::missingCount() const
{
    return static_cast<int>(std::ranges::count_if(values, [](double value) { return std::isnan(value); }));
}

Column Column::asCategories() const
{
    Column result{.name = name,
                  .type = ColumnType::Category,
                  .values = values,
                  .problem = problem,
                  .description = description,
                  .derivedFrom = derivedFrom};
    // Positions among the labels are small numbers already; other values are ranked first.
    std::vector<double> ranked = hasLabels() ? std::vector<double>() : sortedValues(values);
    ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
    std::vector<int> rowOfRank(hasLabels() ? labels.size() : ranked.size(), -1);
    for (int row = 0; row < sizeOf(values); ++row) {
        double& rank = result.values[row];
        if (std::isnan(rank))
            continue;
        if (!hasLabels())
            rank = static_cast<double>(std::ranges::lower_bound(ranked, rank) - ranked.begin());
        rowOfRank[static_cast<int>(rank)] = row;
    }
    std::vector<int> positionOfRank;
    for (const int row : rowOfRank) {
        positionOfRank.push_back(sizeOf(result.labels));
        if (row < 0)
            continue;
        result.labels << textAt(row);
        if (!codes.isEmpty())
            result.codes << codes.value(static_cast<int>(values[row]));
    }
    for (double& rank : result.values)
        if (!std::isnan(rank))
            rank = positionOfRank[static_cast<int>(rank)];
    return result;
}

void Column::requireValid() const
{
    if (!problem.isEmpty())
        fail(ErrorKind::BadInput, problem);
}

void Column::requireNumbers() const
{
    requireValid();
    if (type != ColumnType::Number)
        fail(ErrorKind::BadInput, tr("Column \"%1\" must hold numbers, but holds values such as \"%2\".")
                                      .arg(name, asCategories().labels.value(0)));
}

QStringList Table::names() const
{
    QStringList all;
    for (const Column& column : columns)
        all << column.name;
    return all;
}

const Column* Table::find(const QString& name) const
{
    const int found = findName(names(), name);
    return found < 0 ? nullptr : &columns[found];
}

const Column& Table::column(const QString& name) const
{
    return columns[requireName(names(), name)];
}

QString unnamedColumn(int number)
{
    return u"column_%1"_s.arg(number);
}

int findName(const QStringList& names, const QString& name)
{
    if (const int exact = indexOf(names, name); exact >= 0)
        return exact;
    const QString key = nameKey(name);
    const auto alike = std::ranges::find(names, key, nameKey);
    return alike != names.end() && !key.isEmpty() ? static_cast<int>(alike - names.begin())
                                                  : indexOf(names, unnamedColumn(name.toInt()));
}

int requireName(const QStringList& names, const QString& name)
{
    constexpr int maxListed = 80;
    const int found = findName(names, name);
    if (found < 0)
        fail(ErrorKind::BadInput,
             tr("There is no column \"%1\". The columns are: %2.")
                 .arg(name, names.mid(0, maxListed).join(u", ") + (names.size() > maxListed ? u", …"_s : QString())));
    return found;
}

Table Table::pickRows(const std::vector<int>& picked) const
{
    Table result{.lines = pick(lines, picked), .notes = notes, .sheet = sheet, .sheets = sheets};
    for (const Column& column : columns)
        result.columns.push_back({.name = column.name,
                                  .type = column.type,
                                  .values = pick(column.values, picked),
                                  .labels = column.labels,
                                  .problem = column.problem,
                                  .description = column.description,
                                  .codes = column.codes,
                                  .derivedFrom = column.derivedFrom,
                                  .paddedDigits = column.paddedDigits});
    return result;
}

void checkTableSize(qint64 rows, qint64 columns)
{
    if (columns > maxTableColumns)
        fail(ErrorKind::BadInput, tr("The table has more than %1 columns.").arg(formatNumber(maxTableColumns)));
    if (rows > maxTableRows)
        fail(ErrorKind::BadInput, tr("The table has more than %1 rows.").arg(formatNumber(maxTableRows)));
    if (rows > 0 && rows * columns > maxTableCells)
        fail(ErrorKind::BadInput, tr("The table has more than %1 cells.").arg(formatNumber(maxTableCells)));
}

ColumnType labelledType(int labels, int rows)
{
    constexpr int fewLabels = 20;
    const bool isMostlyUnique = labels > fewLabels && 2 * labels > rows;
    return labels > maxCategories || isMostlyUnique ? ColumnType::Text : ColumnType::Category;
}

} // namespace nico
