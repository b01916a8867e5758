#pragma once

#include "core/records/service/settings.h"
#include "core/table/table.h"
#include "devices/exports/device_export.h"

namespace nico {

/// What a column of a table of readings can hold. The oximeter's values are in the order of `Vital`.
enum class Field { Spo2, Pulse, Respiration, Pi, Pvi, Systolic, Diastolic, Time, Date };
template <>
inline constexpr auto namesOf<Field> = nameList("spo2", "pr", "rrp", "pi", "pvi", "sys", "dia", "time", "date");

struct ColumnMapping {
    /// Empty for what the table lacks. A time is a date with a time, a time of day, Unix time, or seconds gone by.
    PerValue<Field, QString> columns;
    /// For times that do not say their day: when the first row was taken.
    QDateTime started;

    /// From the columns' names.
    static ColumnMapping guess(const Table& table);
    /// The one that the clinic has kept for tables with these columns, or else the guess.
    static ColumnMapping recall(const ClinicInfo& clinic, const Table& table);
    /// The key and the text under which a clinic keeps it.
    static QString fingerprintOf(const Table& table);
    [[nodiscard]] QString toText() const;
};

/// A maker's, by its columns' names, or else `ExportFormat::Table`.
ExportFormat formatOf(const Table& table);
/// Errors name the column and the line.
DeviceExport readMapped(const Table& table, const ColumnMapping& mapping);

} // namespace nico
