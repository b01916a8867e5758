#include "devices/exports/column_mapping.h"

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/study/data/roles.h"
#include "core/study/severity/inputs.h"

#include <QCryptographicHash>
#include <QTimeZone>

namespace nico {
namespace {

constexpr double daySeconds = 86400, year2000 = 946'684'800;

/// Gives each row its moment, from whichever kind of time column the table has.
class RowClock {
public:
    RowClock(const Table& table, const ColumnMapping& mapping)
        : m_table(table), m_times(table.column(mapping.columns[Field::Time])), m_zones(table.find(u"Timezone"_s)),
          m_started(mapping.started)
    {
        m_times.requireValid();
        const Summary times = summarise(m_times.values);
        m_isUnix = m_times.type == ColumnType::Number && times.highest > year2000 / 2;
        // A workbook holds a time of day as a share of the day.
        m_isTimeOfDay = m_times.type != ColumnType::Number || times.highest < 1;
        if (m_isUnix)
            return;
        if (const QString name = mapping.columns[Field::Date]; !name.isEmpty() && m_isTimeOfDay) {
            m_dates = &table.column(name);
            m_dates->requireValid();
            if (m_dates->type != ColumnType::Date)
                fail(ErrorKind::BadInput, tr("Column \"%1\" holds no dates.").arg(name));
        }
        if (!m_dates && m_times.type != ColumnType::Date && !m_started.isValid())
            fail(ErrorKind::BadInput,
                 tr("The times in \"%1\" do not say their day. Give the date and time of the first row.")
                     .arg(m_times.name));
    }

    /// Call it for the rows in order.
    qint64 unixSecondAt(int row)
    {
        constexpr double mustBeMilliseconds = 1e11;
        const double value = m_times.values[row];
        const double second = m_isUnix ? value / (value > mustBeMilliseconds ? 1000 : 1)
                              : m_dates || m_times.type == ColumnType::Date ? onWallClock(row)
                                                                            : sinceStart(row);
        if (!(second >= year2000 && second <= static_cast<double>(m_latest)))
            fail(ErrorKind::BadInput, tr("Column \"%1\", line %2: \"%3\" is not a time between the year 2000 and now.")
                                          .arg(m_times.name, QString::number(m_table.lines[row]), m_times.textAt(row)));
        return static_cast<qint64>(second + 1e-3);
    }

private:
    [[nodiscard]] double secondOfDay(int row) const
    {
        if (!m_times.hasLabels())
            return std::round(daySeconds * (m_times.values[row] - std::floor(m_times.values[row])));
        const auto read =
            m_times.textAt(row).contains(u':') ? readDate(u"2000-01-01 "_s + m_times.textAt(row)) : std::nullopt;
        return read ? read->seconds : missingValue;
    }

    double onWallClock(int row)
    {
        const double day = std::floor((m_dates ? *m_dates : m_times).values[row]), second = secondOfDay(row);
        if (std::isnan(day + second) || second >= daySeconds)
            return missingValue;
        if (const auto& offsets = m_times.offsetsFromUtc; !offsets.empty() && !std::isnan(offsets[row]))
            return m_previous = day * daySeconds + second - offsets[row];
        const QTimeZone zone(m_zones ? m_zones->textAt(row).toUtf8() : QByteArray());
        const QDate date = dateOf(static_cast<int>(day));
        const QTime time = QTime(0, 0).addSecs(static_cast<int>(second));
        QDateTime moment = zone.isValid() ? QDateTime(date, time, zone) : QDateTime(date, time);
        // An hour that the clock shows twice is the one nearer to the row before.
        if (const double jump = static_cast<double>(moment.toSecsSinceEpoch()) - m_previous; std::abs(jump) > 1800)
            if (const QDateTime other = moment.addSecs(jump > 0 ? -3600 : 3600); other.time() == time)
                moment = other;
        return m_previous = static_cast<double>(moment.toSecsSinceEpoch());
    }

    double sinceStart(int row)
    {
        double second = m_isTimeOfDay ? secondOfDay(row) : m_times.values[row];
        // A time of day that goes far back has passed midnight.
        if (m_isTimeOfDay && second < m_previous - daySeconds / 2)
            second += daySeconds * std::round((m_previous - second) / daySeconds);
        m_first = std::isnan(m_first) ? second : m_first;
        m_previous = second;
        return static_cast<double>(m_started.toSecsSinceEpoch()) + second - m_first;
    }

    const Table& m_table;
    const Column& m_times;
    const Column* m_zones;
    const Column* m_dates = nullptr;
    QDateTime m_started;
    qint64 m_latest = now().addDays(1).toSecsSinceEpoch();
    bool m_isUnix = false;
    bool m_isTimeOfDay = false;
    double m_first = missingValue;
    double m_previous = 0;
};

void requireOnePerson(const Table& table)
{
    for (const Column& column : table.columns) {
        const int people = isPersonName(column.name) ? distinctIn(sortedValues(column.values)) : 1;
        const bool numbersTheRows = nameKey(column.name) == u"id" && people == table.rows();
        if (people > 1 && !numbersTheRows)
            fail(ErrorKind::BadInput, tr("Column \"%1\" names %2 people, and a file is imported for one patient.")
                                          .arg(column.name)
                                          .arg(people));
    }
}

} // namespace

ColumnMapping ColumnMapping::guess(const Table& table)
{
    ColumnMapping mapping;
    for (const Field field : valuesOf<Field>())
        if (const Column* column = field < Field::Time ? columnFor(table, static_cast<Input>(field)) : nullptr)
            mapping.columns[field] = column->name;
    const auto dates = std::ranges::find(table.columns, ColumnType::Date, &Column::type);
    const Column* date = table.find(u"date"_s)          ? table.find(u"date"_s)
                         : dates == table.columns.end() ? nullptr
                                                        : &*dates;
    const Column* time = date;
    for (const QString& name : {u"seconds"_s, u"time_s"_s, u"time"_s, u"timestamp"_s})
        time = table.find(name) ? table.find(name) : time;
    mapping.columns[Field::Time] = time ? time->name : QString();
    mapping.columns[Field::Date] = date && date != time ? date->name : QString();
    return mapping;
}

QString ColumnMapping::fingerprintOf(const Table& table)
{
    QStringList names;
    for (const Column& column : table.columns)
        names << nameKey(column.name);
    names.sort();
    return QString::fromLatin1(
        QCryptographicHash::hash(names.join(u',').toUtf8(), QCryptographicHash::Sha256).toHex().left(16));
}

ColumnMapping ColumnMapping::recall(const ClinicInfo& clinic, const Table& table)
{
    const auto stored = clinic.columnMappings.find(fingerprintOf(table));
    if (stored == clinic.columnMappings.end())
        return guess(table);
    ColumnMapping mapping;
    const Json json = Json::parse(stored->second.toStdString());
    for (const Field field : valuesOf<Field>())
        if (const Column* column =
                json.contains(nameOf(field)) ? table.find(json.at(nameOf(field)).get<QString>()) : nullptr)
            mapping.columns[field] = column->name;
    return mapping;
}

QString ColumnMapping::toText() const
{
    Json json = Json::object();
    for (const Field field : valuesOf<Field>())
        if (!columns[field].isEmpty())
            json[nameOf(field)] = columns[field];
    return toQt(json.dump());
}

ExportFormat formatOf(const Table& table)
{
    const auto has = [&](const char* names) {
        return std::ranges::all_of(toQt(names).split(u','), [&](const QString& name) { return table.find(name); });
    };
    return has("Timestamp,O2 Saturation")                                                  ? ExportFormat::MightySat
           : has("DATE,TIME,SPO2,PULSE")                                                   ? ExportFormat::Contec
           : has("Measurement Date,SYS(mmHg)") || has("Date,Time,Systolic (mmHg),TruRead") ? ExportFormat::Omron
                                                                                           : ExportFormat::Table;
}

DeviceExport readMapped(const Table& table, const ColumnMapping& mapping)
{
    const auto has = [&](Field field) { return !mapping.columns[field].isEmpty(); };
    const bool hasOximeter = has(Field::Spo2) && has(Field::Pulse),
               hasPressure = has(Field::Systolic) && has(Field::Diastolic);
    if (!has(Field::Time) || (!hasOximeter && !hasPressure))
        fail(ErrorKind::BadInput,
             tr("Say which columns hold the time, and SpO₂ and pulse or the two blood pressures."));
    requireOnePerson(table);
    PerValue<Field, const Column*> columns{};
    for (const Field field : valuesOf<Field>())
        if (field < Field::Time && has(field))
            (columns[field] = &table.column(mapping.columns[field]))->requireNumbers();
    const Column *irregular = table.find(u"Irregular heartbeat detected"_s), *parts = table.find(u"Session"_s);

    DeviceExport result{formatOf(table)};
    if (table.rows() == 0)
        result.normalise();
    RowClock clock(table, mapping);
    // A workbook holds 97% as 0.97.
    const bool spo2IsShare = has(Field::Spo2) && summarise(columns[Field::Spo2]->values).highest <= 1;
    for (int row = 0; row < table.rows(); ++row) {
        const auto value = [&](Field field) { return columns[field] ? columns[field]->values[row] : missingValue; };
        const qint64 second = clock.unixSecondAt(row);
        Reading reading{Signal::Good};
        for (const Vital vital : valuesOf<Vital>())
            reading.values[vital] = plausible(vital, value(static_cast<Field>(vital)));
        if (auto& spo2 = reading.values[Vital::Spo2]; spo2 && spo2IsShare)
            spo2 = std::round(*spo2 * 1000) / 10;
        // Contec's program writes 127 and 255 for no reading.
        if (reading.values[Vital::Pulse] == 255)
            reading.values[Vital::Pulse].reset();
        if (hasOximeter)
            result.readings.push_back({second, reading.isValid() ? reading : Reading{},
                                       parts && !std::isnan(parts->values[row]) ? parts->values[row] : 0});
        if (!hasPressure || std::isnan(value(Field::Systolic) + value(Field::Diastolic)))
            continue;
        const auto rounded = [&](Field field) { return qRound(std::clamp(value(field), 0.0, 999.0)); };
        const QDateTime moment = QDateTime::fromSecsSinceEpoch(second);
        result.pressures.push_back({{rounded(Field::Systolic), rounded(Field::Diastolic)},
                                    qRound(reading.values[Vital::Pulse].value_or(0)),
                                    irregular && folded(irregular->textAt(row)) == u"detected",
                                    0,
                                    moment.date(),
                                    moment.time()});
        if (!result.pressures.back().pressure.isPlausible())
            fail(ErrorKind::BadInput, tr("Line %1: %2 mmHg cannot be a blood pressure.")
                                          .arg(table.lines[row])
                                          .arg(result.pressures.back().pressure.text()));
    }
    result.normalise();
    return result;
}

} // namespace nico
