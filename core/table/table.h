#pragma once

#include "core/base/names.h"
#include "core/base/sequence.h"

#include <QStringList>

#include <cmath>

namespace nico {

enum class ColumnType { Number, Category, Date, Text };
template <>
inline constexpr auto namesOf<ColumnType> = nameList("number", "category", "date", "text");

inline constexpr int secondsPerDay = 86400;

struct Column {
    QString name;
    ColumnType type = ColumnType::Number;
    /// Numbers, days since 1970, or positions in `labels`. NaN is missing.
    std::vector<double> values;
    QStringList labels;
    /// Why the column cannot be trusted as it stands, naming the line and the value; otherwise empty.
    QString problem;
    /// What a statistics file says of it, and the code behind each of its labels.
    QString description;
    QStringList codes;
    /// The columns that a step computed it from.
    QStringList derivedFrom;
    /// Of numbers written like 007: how many digits the zeros fill them up to.
    int paddedDigits = 0;

    [[nodiscard]] bool hasLabels() const { return type == ColumnType::Category || type == ColumnType::Text; }
    /// Empty for a missing value.
    [[nodiscard]] QString textAt(int row) const;
    /// The same with its leading zeros, for an id that is handed back.
    [[nodiscard]] QString idAt(int row) const
    {
        return std::isnan(values[row]) ? QString() : textAt(row).rightJustified(paddedDigits, u'0');
    }
    [[nodiscard]] int missingCount() const;
    /// The same values as categories: those that occur, in the order of their numbers or of the alphabet.
    [[nodiscard]] Column asCategories() const;
    /// Throws the column's problem, if it has one.
    void requireValid() const;
    /// Throws unless the column holds numbers.
    void requireNumbers() const;
};

struct Table {
    std::vector<Column> columns;
    /// Each row's line in its file, for messages.
    std::vector<int> lines;
    /// What the reader set aside.
    QStringList notes;
    /// Of a workbook: the sheet that was read, and all that have cells.
    QString sheet;
    QStringList sheets;

    [[nodiscard]] int rows() const { return sizeOf(lines); }
    [[nodiscard]] QStringList names() const;
    /// As `findName` does.
    [[nodiscard]] const Column* find(const QString& name) const;
    /// Throws an error that lists the columns.
    [[nodiscard]] const Column& column(const QString& name) const;
    Column& column(const QString& name) { return columns[&std::as_const(*this).column(name) - columns.data()]; }
    [[nodiscard]] Table pickRows(const std::vector<int>& picked) const;
};

inline constexpr int maxTableRows = 5'000'000;
inline constexpr int maxTableColumns = 5'000;
inline constexpr int maxTableCells = 250'000'000;
inline constexpr int maxCellBytes = 100'000;
inline constexpr int maxCategories = 200;

/// What a column is called that has no heading.
QString unnamedColumn(int number);
/// A column's position by its exact name, or else ignoring letter case, spaces and punctuation; one without a heading
/// also by its number. Otherwise -1.
int findName(const QStringList& names, const QString& name);
/// The same, but it throws an error that lists the columns.
int requireName(const QStringList& names, const QString& name);

/// Throws past the limits on rows, columns and cells.
void checkTableSize(qint64 rows, qint64 columns);

/// Category or text, by how many different labels the column has.
ColumnType labelledType(int labels, int rows);

} // namespace nico
