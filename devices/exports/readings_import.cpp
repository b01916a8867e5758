#include "devices/exports/readings_import.h"

#include "core/base/text/typed.h"
#include "core/table/import/people.h"
#include "core/table/table.h"
#include "devices/exports/row_clock.h"
#include <QRegularExpression>

namespace nico {
namespace {

ImportField measureField(const QString& key, Input input, const char* headings, ImportField::Weight weight)
{
    // Devices write all sorts of numbers for no reading, and `plausible` knows them.
    constexpr double anyNumber = 999;
    return {.key = key,
            .label = labelOf(input),
            .headings = {headings, QT_TR_NOOP("; #, rate, value, min, minute, bpm, pct, percent, mmhg")},
            .type = ImportField::Type::Number,
            .weight = weight,
            .lowest = -anyNumber,
            .highest = anyNumber};
}

std::vector<ImportField> readingFields()
{
    using enum ImportField::Weight;
    // Translators: the headings of a device's export, here and below.
    ImportField pulse =
        measureField(u"pr"_s, Input::Pulse, QT_TR_NOOP("pulse, puls, pul, pr, hr, heart, beats, bpm"), Useful);
    pulse.allowsHeading = [](const QString& heading) { return !nameKey(heading).contains(u"pressure"); };
    pulse.looksLike = [](const QString& cell) { return cell.toInt() >= 40 && cell.toInt() <= 180; };
    ImportField person = personField();
    // Many programs number their rows under this heading.
    person.allowsHeading = [allows = person.allowsHeading](const QString& heading) {
        return allows(heading) && nameKey(heading) != u"id";
    };
    return {
        {.key = u"time"_s,
         .label = tr("Time"),
         .headings = {QT_TR_NOOP("timestamp, time, seconds, milliseconds, minutes, t; date, and, measurement, elapsed, "
                                 "local, unix, utc, ms, sec, min")},
         .type = ImportField::Type::Time,
         .traits = ImportField::FoundByContent | ImportField::HasNoMissingCodes,
         .lowest = -1e15,
         .highest = 1e15,
         .allowsCell =
             [](const QString& cell) { return std::ranges::any_of(cell, [](QChar one) { return one.isDigit(); }); },
         .looksLike =
             [](const QString& cell) { return readTimeOfDay(cell) || (looksLikeDate(cell) && cell.contains(u':')); }},
        {.key = u"date"_s,
         .label = tr("Date"),
         .headings = {QT_TR_NOOP("date, day; measurement")},
         .type = ImportField::Type::Date,
         .traits = ImportField::FoundByContent,
         .looksLike = looksLikeDate},
        {.key = u"am-pm"_s,
         .label = tr("AM or PM"),
         .traits = ImportField::FoundByContent,
         .looksLike = [](const QString& cell) { return nameKey(cell) == u"am" || nameKey(cell) == u"pm"; }},
        measureField(u"spo2"_s, Input::Spo2, QT_TR_NOOP("spo2, sao2, saturation, oxygen, o2, sat, sats; blood, level"),
                     Useful),
        pulse,
        measureField(u"rrp"_s, Input::Respiration, QT_TR_NOOP("rrp, rr, resp, respiration, respiratory, breaths"),
                     Minor),
        measureField(u"pi"_s, Input::Pi, QT_TR_NOOP("pi, perfusion; index"), Minor),
        measureField(u"pvi"_s, Input::Pvi, QT_TR_NOOP("pvi, pleth variability; index"), Minor),
        measureField(u"sys"_s, Input::Systolic, QT_TR_NOOP("systolic, sys, sbp; bp, blood, pressure"), Useful),
        measureField(u"dia"_s, Input::Diastolic, QT_TR_NOOP("diastolic, dia, dbp; bp, blood, pressure"), Useful),
        {.key = u"bp"_s,
         .label = tr("Blood pressure"),
         .headings = {QT_TR_NOOP("bp, pressure; blood, sys, dia, mmhg")},
         .allowsCell = [](const QString& cell) { return cell.contains(u'/'); }},
        {.key = u"irregular"_s,
         .label = tr("Irregular heartbeat"),
         .headings = {QT_TR_NOOP(
             "irregular, arrhythmia, ihb; cardiac, heart, heartbeat, beat, pulse, rhythm, detected")},
         .type = ImportField::Type::Code,
         .meanings = noAndYes()},
        person,
        {.key = u"zone"_s, .label = tr("Time zone"), .headings = {QT_TR_NOOP("time zone")}},
        {.key = u"session"_s,
         .label = tr("The file's own session"),
         .headings = {QT_TR_NOOP("session; id, number, no")}}};
}

/// A maker's, by its columns' names.
ExportFormat formatOf(const QStringList& names)
{
    const auto has = [&](const char* wanted) {
        return std::ranges::all_of(toQt(wanted).split(u','),
                                   [&](const QString& name) { return findName(names, name) >= 0; });
    };
    return has("Timestamp,O2 Saturation")                                                  ? ExportFormat::MightySat
           : has("DATE,TIME,SPO2,PULSE")                                                   ? ExportFormat::Contec
           : has("Measurement Date,SYS(mmHg)") || has("Date,Time,Systolic (mmHg),TruRead") ? ExportFormat::Omron
                                                                                           : ExportFormat::Table;
}

class ReadingsReader {
public:
    ReadingsReader(MappedTable& table, QStringList knownAs)
        : m_table(table), m_knownAs(std::move(knownAs)), m_file{formatOf(table.cells.names)},
          m_isOximeter(table[u"spo2"] && table[u"pr"]), m_isCuff((table[u"sys"] && table[u"dia"]) || table[u"bp"])
    {
        for (const Vital vital : valuesOf<Vital>())
            m_vitals[vital] = &table[qtNameOf(vital)];
    }

    DeviceExport read()
    {
        if (!requireFields())
            return m_file;
        // A monitor's own name for a user's memory says nothing about who that is.
        static const QRegularExpression slot(uR"(^(\p{L}{3,} ?)?\d$|^(User )?\p{L}$)"_s);
        keepOnePerson(m_table,
                      m_table.rows() == 0 || m_table[u"person"].text(0).contains(slot) ? QStringList() : m_knownAs);
        RowClock clock(m_table, m_isOximeter);
        std::vector<double> when(m_table.rows(), missingValue);
        m_table.readRows([&](int row) {
            const qint64 second = clock.unixSecondAt(row);
            readRow(row, second);
            when[row] = static_cast<double>(second);
        });
        // Omron's app keeps each user's readings apart, and has many columns of a few labels.
        if (m_file.format != ExportFormat::Omron)
            doubtHiddenPeople(m_table, when, m_isOximeter ? Turns::None : Turns::UnderNamesOrNumbers);
        doubtTimesWithoutSeconds();
        scaleSharesOfOne();
        m_file.normalise();
        preview();
        return std::move(m_file);
    }

private:
    bool requireFields()
    {
        const auto mentionsPressure = [&](const QString& name) {
            return headingsOf(m_table[u"sys"].field()).isMentionedIn(name);
        };
        const bool seemsCuff =
            m_table[u"sys"] || m_table[u"dia"] || std::ranges::any_of(m_table.cells.names, mentionsPressure);
        for (const QStringView key : {seemsCuff ? u"sys" : u"spo2", seemsCuff ? u"dia" : u"pr"})
            if (!m_isOximeter && !m_isCuff)
                m_table.require(key);
        return (m_table[u"date"] || m_table.require(u"time")) && (m_isOximeter || m_isCuff);
    }

    void readRow(int row, qint64 second)
    {
        Reading reading{Signal::Good};
        for (const Vital vital : valuesOf<Vital>())
            reading.values[vital] = plausible(vital, m_vitals[vital]->number(row).value_or(missingValue));
        // Contec's program writes 127 and 255 for no reading.
        if (reading.values[Vital::Pulse] == 255)
            reading.values[Vital::Pulse].reset();
        if (const auto pressure = m_isCuff ? pressureAt(row) : std::nullopt) {
            const QDateTime moment = QDateTime::fromSecsSinceEpoch(second);
            m_file.pressures.push_back({*pressure, qRound(reading.values[Vital::Pulse].value_or(0)),
                                        m_table[u"irregular"].code<bool>(row), m_table[u"person"].text(row).toInt(),
                                        moment.date(), moment.time()});
        }
        if (m_isOximeter)
            m_file.readings.push_back(
                {second, reading.isValid() ? reading : Reading{},
                 m_parts.try_emplace(m_table[u"session"].text(row), sizeOf(m_parts)).first->second});
    }

    [[nodiscard]] std::optional<BloodPressure> pressureAt(int row) const
    {
        if (const QString both = m_table[u"bp"].text(row); !both.isEmpty())
            return parseBloodPressure(both);
        const auto systolic = m_table[u"sys"].number(row), diastolic = m_table[u"dia"].number(row);
        if (!systolic || !diastolic)
            return std::nullopt;
        const BloodPressure pressure{qRound(*systolic), qRound(*diastolic)};
        if (!pressure.isPlausible())
            fail(ErrorKind::BadInput, tr("%1 mmHg cannot be a blood pressure.").arg(pressure.text()));
        return pressure;
    }

    void doubtTimesWithoutSeconds()
    {
        const auto& readings = m_file.readings;
        if (std::ranges::all_of(readings, [](const auto& one) { return one.second % 60 == 0; }) && !m_isCuff &&
            std::ranges::adjacent_find(readings, {}, &DeviceExport::TimedReading::second) != readings.end())
            m_table.doubt(ImportField::Weight::Useful,
                          tr("Its times have no seconds, so only one reading a minute counts. A spreadsheet drops them "
                             "when it saves a file again: use the device's own file."));
    }

    /// A workbook holds 97% as 0.97.
    void scaleSharesOfOne()
    {
        const auto isShare = [](const DeviceExport::TimedReading& timed) {
            return timed.reading.values[Vital::Spo2] <= 1;
        };
        if (std::ranges::all_of(m_file.readings, isShare))
            for (DeviceExport::TimedReading& timed : m_file.readings)
                if (auto& spo2 = timed.reading.values[Vital::Spo2])
                    spo2 = std::round(*spo2 * 1000) / 10;
    }

    void preview()
    {
        if (m_file.readings.empty())
            return m_table.preview({tr("Reading")}, sizeOf(m_file.pressures),
                                   [&](int i) { return QStringList{m_file.pressures[i].describe()}; });
        QStringList header{tr("Time")};
        for (const Vital vital : valuesOf<Vital>())
            header << infoOf(vital).label;
        m_table.preview(header, sizeOf(m_file.readings), [&](int i) {
            const QDateTime moment = m_file.started.addSecs(m_file.readings[i].second);
            QStringList cells{formatMoment(moment) + moment.toString(u":ss")};
            for (const auto& value : m_file.readings[i].reading.values)
                cells << typedText(value);
            return cells;
        });
    }

    MappedTable& m_table;
    QStringList m_knownAs;
    DeviceExport m_file;
    bool m_isOximeter;
    bool m_isCuff;
    PerValue<Vital, const FieldCells*> m_vitals{};
    std::map<QString, int> m_parts;
};

} // namespace

ImportKind readingsImport(DeviceExport& result, const QStringList& knownAs)
{
    std::vector<ImportSetting> settings = clockSettings();
    settings.push_back(personSetting());
    return {.name = u"readings"_s,
            .fields = readingFields(),
            .settings = settings,
            .badRows = ImportKind::BadRows::Skipped,
            .read = [&result, knownAs](MappedTable& table) { result = ReadingsReader(table, knownAs).read(); }};
}

} // namespace nico
