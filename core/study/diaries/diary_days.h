#pragma once

#include "core/table/import/mapped_table.h"

namespace nico {

/// Tells which day a count is for: by a date, a day's number, a year, month and day, or its column's heading.
class DiaryDays {
public:
    /// It tells the table what is unclear.
    explicit DiaryDays(MappedTable& table);

    /// The days are `dayNumber`s, and otherwise the file's own numbers.
    [[nodiscard]] bool areDates() const { return m_areDates; }
    [[nodiscard]] bool isWide() const { return !m_dayOfColumn.empty(); }
    /// `part` is the column of counts. Throws if the row does not say.
    [[nodiscard]] int dayAt(int row, int part) const;

private:
    void readHeadings();
    void readDatedHeadings(const QStringList& headings);
    void doubtDaysThatStartAgain();
    static int wholeNumber(const FieldCells& field, int row);

    MappedTable& m_table;
    const FieldCells &m_date, &m_day, &m_month, &m_year;
    std::vector<int> m_dayOfColumn;
    bool m_columnsAreWeekdays = false;
    bool m_areDates = true;
};

} // namespace nico
