#include "devices/export_import.h"

#include "core/store/sessions.h"
#include "core/study/assessment.h"
#include "core/study/inputs.h"
#include "core/table/read_table.h"
#include "core/text/dates.h"
#include "devices/device.h"
#include "devices/sampler.h"

#include <QFileInfo>

namespace nico {
namespace {

qint64 unixSecondAt(const Column& times, const Table& table, int row)
{
    constexpr double year2000 = 946'684'800, mustBeMilliseconds = 1e11;
    const double value = times.values[row];
    const double second = value > mustBeMilliseconds ? value / 1000 : value;
    if (!(second >= year2000 && second <= static_cast<double>(now().addDays(1).toSecsSinceEpoch())))
        fail(ErrorKind::BadInput, tr("Column \"%1\", line %2: \"%3\" is not a time between the year 2000 and now.")
                                      .arg(times.name, QString::number(table.lines[row]), times.textAt(row)));
    return static_cast<qint64>(second);
}

DeviceExport readMightySat(const Table& table)
{
    const Column* times = table.find(u"Timestamp"_s);
    PerValue<Vital, const Column*> columns;
    for (const Vital vital : valuesOf<Vital>()) {
        columns[vital] = columnFor(table, static_cast<Input>(vital));
        if (columns[vital])
            columns[vital]->requireNumbers();
    }
    if (!times || !columns[Vital::Spo2] || !columns[Vital::Pulse])
        fail(ErrorKind::BadInput,
             tr("It is not a MightySat export, which has the columns Timestamp, O2 Saturation and Beats / min."));
    times->requireNumbers();

    DeviceExport result{mightySatFormat};
    for (int row = 0; row < table.rows(); ++row) {
        Reading reading{Signal::Good};
        for (const Vital vital : valuesOf<Vital>())
            if (columns[vital])
                reading.values[vital] = plausible(vital, columns[vital]->values[row]);
        result.readings.push_back({unixSecondAt(*times, table, row), reading.isValid() ? reading : Reading{}});
    }
    if (std::ranges::none_of(result.readings, [](const auto& timed) { return timed.reading.isValid(); }))
        fail(ErrorKind::BadInput, tr("It holds no reading."));
    std::ranges::stable_sort(result.readings, {}, &DeviceExport::TimedReading::second);
    const qint64 first = result.readings.front().second;
    result.started = QDateTime::fromSecsSinceEpoch(first);
    for (auto& timed : result.readings)
        timed.second -= first;
    return result;
}

} // namespace

Session DeviceExport::sessionFrom(qint64 second) const
{
    if (second < 0 || second >= seconds())
        fail(ErrorKind::BadInput,
             tr("The export is %1 seconds long, so nothing starts at second %2.").arg(seconds()).arg(second));
    Sampler sampler(sessionSeconds);
    for (auto timed = std::ranges::lower_bound(readings, second, {}, &TimedReading::second);
         timed != readings.end() && timed->second < second + sessionSeconds; ++timed)
        sampler.take(static_cast<double>(timed->second - second), timed->reading);
    const bool reachesLastSample = seconds() - second > sessionSeconds - sampleSeconds;
    return {.started = started.addSecs(second),
            .device = format,
            .complete = reachesLastSample,
            .samples = sampler.takeRest(reachesLastSample)};
}

qint64 DeviceExport::bestStart() const
{
    std::tuple<bool, int, std::ptrdiff_t> best{};
    qint64 bestSecond = 0, previous = -1;
    for (const auto& [second, reading] : readings) {
        if (second == std::exchange(previous, second))
            continue;
        const Session session = sessionFrom(second);
        std::ptrdiff_t values = 0;
        for (const Sample& sample : session.samples)
            values += sizeOf(sample.values) - std::ranges::count(sample.values, std::optional<double>());
        if (const std::tuple merit(session.shortfall().isEmpty(), session.validSamples(), values); merit > best) {
            best = merit;
            bestSecond = second;
        }
    }
    return bestSecond;
}

DeviceExport readExport(const QString& path)
{
    const Table table = readTable(path);
    try {
        return readMightySat(table);
    } catch (const Error& error) {
        fail(error.kind(), u"%1: %2"_s.arg(QFileInfo(path).fileName(), messageOf(error)));
    }
}

Imported importSession(Clinic& clinic, const Session& session)
{
    requireRealClinic(clinic);
    Imported result{};
    clinic.transact([&] {
        const auto known = sessionsOf(clinic, session.patient);
        const auto same = std::ranges::find_if(known, [&](const Session& other) {
            return !other.isVoid() && other.started == session.started && other.samples == session.samples;
        });
        result = same == known.end() ? Imported{addSession(clinic, session), true} : Imported{same->id, false};
    });
    assessSession(clinic, result.session);
    return result;
}

QString deviceLabel(const QString& id)
{
    const auto driver = std::ranges::find(knownDrivers(), id, &Driver::id);
    return driver != knownDrivers().end() ? driver->name : id == mightySatFormat ? tr("MightySat export") : id;
}

} // namespace nico
