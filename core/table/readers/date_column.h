#pragma once

#include "core/base/text/dates.h"
#include "core/table/readers/cell_grid.h"
#include "core/table/readers/distinct_cells.h"

namespace nico {

/// Whether a column's different days, in ascending order, are what such a file would hold.
using DaysTest = std::function<bool(const std::vector<QDate>&)>;
/// Most days follow the one before.
bool areDaysInARow(const std::vector<QDate>& days);
bool arePastDays(const std::vector<QDate>& days);

/// The dates of one column. Their order of day, month and year is one for all, and so is their language.
class DateColumn {
public:
    /// Whether 45322 and 20240131 are dates, as they are in a spreadsheet that has lost its format.
    enum class Numbers { AreNoDates, MayBeDates };

    DateColumn(QString name, DistinctCells cells, Numbers numbers, bool mayLackYear = false);

    /// Null unless the cell is a date.
    [[nodiscard]] const DateReadings* at(int row) const;
    /// Whether each cell is a date or missing.
    [[nodiscard]] bool holdsOnlyDates() const { return m_holdsOnlyDates; }

    [[nodiscard]] bool lacksYears() const { return m_lacksYears; }

    /// The chosen order, or else the only one that gives these days. Of several that fit the column, it prefers those
    /// that fit the `others` too, and then those that pass each test in turn.
    [[nodiscard]] std::optional<DateOrder> settledOrder(std::optional<DateOrder> chosen,
                                                        const std::vector<const DateColumn*>& others = {},
                                                        const std::vector<DaysTest>& tests = {}) const;
    /// Whether its spelling leaves the order to be worked out.
    [[nodiscard]] bool dependsOnOrder() const;

    /// Says that the order is unclear, with an example. `lineOf` gives a row's line.
    [[nodiscard]] QString describeDoubt(const std::function<int(int)>& lineOf) const;
    /// Empty unless it has years of two digits.
    [[nodiscard]] QString noteOnYears() const;

private:
    /// One of each set of those orders that give the same days.
    [[nodiscard]] std::vector<DateOrder> differentOnesOf(const std::vector<DateOrder>& orders) const;
    [[nodiscard]] std::vector<QDate> daysIn(DateOrder order) const;

    QString m_name;
    DistinctCells m_cells;
    std::vector<std::optional<DateReadings>> m_readings;
    /// Those that fit every date, and a heading such as "seen (dd/mm/yy)".
    std::vector<DateOrder> m_orders;
    bool m_holdsOnlyDates = true;
    bool m_lacksYears = false;
};

/// Whether the first few filled cells could all be dates.
bool beginsWithDates(const ColumnCells& cells);

} // namespace nico
