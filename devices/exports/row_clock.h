#pragma once

#include "core/table/import/mapped_table.h"

namespace nico {

std::vector<ImportSetting> clockSettings();

/// Gives each row of a device's table its moment. A time is a date with a time, a time of day, or a number: of Unix
/// time, of a spreadsheet's days, or of the time gone by.
class RowClock {
public:
    /// It tells the table what is unclear. A dense table has a row every few seconds.
    RowClock(MappedTable& table, bool isDense);

    /// Call it for the rows in order. Throws for a time that cannot be.
    qint64 unixSecondAt(int row);

private:
    enum class Kind { Dated, TimeOfDay, Unix, SpreadsheetDays, Elapsed, Stopwatch };

    [[nodiscard]] Kind kindOfNumbers(MappedTable& table, const QStringList& sample, bool isDense);
    [[nodiscard]] double numberAt(int row) const;
    [[nodiscard]] int secondOfDay(int row) const;
    [[nodiscard]] int stopwatchSecondAt(int row) const;
    double secondAt(int row);
    double onWallClock(int row, WrittenMoment moment);
    double sinceStart(double second);

    const FieldCells &m_dates, &m_times, &m_zones, &m_halves;
    Kind m_kind = Kind::Dated;
    double m_secondsPerUnit = 0;
    QDateTime m_started;
    double m_latest = static_cast<double>(now().addDays(1).toSecsSinceEpoch());
    std::optional<double> m_first;
    double m_previous = 0;
};

} // namespace nico
