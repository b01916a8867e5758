#include "devices/exports/device_export.h"

#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "core/records/sessions/sampler.h"
#include "core/table/writers/csv_writer.h"

namespace nico {
namespace {

QDateTime momentOf(const CuffReading& reading)
{
    return {reading.date, reading.time};
}

/// Long enough for three quarters of the gaps, so that a clock's jitter leaves no sample empty.
int usualStep(const std::vector<DeviceExport::TimedReading>& readings)
{
    constexpr size_t fewestGaps = 5;
    std::vector<double> gaps;
    for (size_t i = 1; i < readings.size(); ++i)
        if (readings[i].second > readings[i - 1].second)
            gaps.push_back(static_cast<double>(readings[i].second - readings[i - 1].second));
    const double usual = gaps.size() < fewestGaps ? 0 : std::ceil(quantile(sortedValues(gaps), 0.75));
    return static_cast<int>(std::clamp<double>(usual, sampleSeconds, sessionSeconds));
}

} // namespace

void DeviceExport::normalise()
{
    constexpr qint64 maxSeconds = 400LL * 86400;
    if (std::ranges::none_of(readings, [](const TimedReading& timed) { return timed.reading.isValid(); }))
        readings.clear();
    if (readings.empty() && pressures.empty())
        fail(ErrorKind::BadInput, tr("It holds no reading."));
    std::ranges::stable_sort(pressures, {}, momentOf);
    if (readings.empty())
        return;
    std::ranges::stable_sort(readings, {}, &TimedReading::second);
    const qint64 first = readings.front().second;
    started = QDateTime::fromSecsSinceEpoch(first);
    for (TimedReading& timed : readings)
        timed.second -= first;
    if (seconds() > maxSeconds)
        fail(ErrorKind::BadInput, tr("Its readings span more than 400 days. Check the column of times."));
    sampleStep = usualStep(readings);
}

Session DeviceExport::sessionFrom(qint64 second) const
{
    if (second < 0 || second >= seconds())
        fail(ErrorKind::BadInput,
             tr("The export is %1 seconds long, so nothing starts at second %2.").arg(seconds()).arg(second));
    Sampler sampler(sessionSeconds, sampleStep);
    const auto first = std::ranges::lower_bound(readings, second, {}, &TimedReading::second);
    auto timed = first;
    for (; timed != readings.end() && timed->second < second + sessionSeconds && timed->part == first->part; ++timed)
        sampler.take(static_cast<double>(timed->second - second), timed->reading);
    const bool continues = timed != readings.end() && timed->part == first->part;
    const bool reachesLastSample = continues || std::prev(timed)->second - second >= sessionSeconds - sampleStep;
    return {.started = started.addSecs(second),
            .device = qtNameOf(format),
            .sampleStep = sampleStep,
            .complete = reachesLastSample,
            .samples = sampler.takeRest(reachesLastSample)};
}

qint64 DeviceExport::bestStart() const
{
    std::tuple<bool, int, int> bestScore{};
    qint64 bestSecond = 0, previous = -1;
    for (const auto& [second, reading, part] : readings) {
        if (second == previous)
            continue;
        previous = second;
        const Session session = sessionFrom(second);
        int values = 0;
        for (const Sample& sample : session.samples)
            values +=
                static_cast<int>(std::ranges::count_if(sample.values, [](auto value) { return value.has_value(); }));
        const std::tuple score(session.complete && session.hasEnoughSignal(), session.validSamples(), values);
        if (score > bestScore) {
            bestScore = score;
            bestSecond = second;
        }
    }
    return bestSecond;
}

std::vector<Alert> DeviceExport::alertsAround(qint64 start, bool spo2Scale2) const
{
    const int ownPart = std::ranges::lower_bound(readings, start, {}, &TimedReading::second)->part;
    std::vector<Alert> alerts;
    qint64 nextStretch = 0;
    for (const auto& [second, reading, part] : readings) {
        if (part != ownPart || second < nextStretch)
            continue;
        // The stretches overlap, so that no run falls between two.
        nextStretch = second + sessionSeconds - sustainedWithinSeconds;
        std::vector<Alert> found = findAlerts(sessionFrom(second), spo2Scale2);
        for (Alert& alert : found)
            alert.second = alert.second.value_or(0) + static_cast<int>(second - start);
        keepWorst(alerts, found);
    }
    return alerts;
}

std::optional<int> DeviceExport::pressureNear(const QDateTime& moment) const
{
    constexpr int maxSecondsApart = 30 * 60;
    const auto distance = [&](const CuffReading& reading) { return std::abs(momentOf(reading).secsTo(moment)); };
    const auto nearest = std::ranges::min_element(pressures, {}, distance);
    return nearest != pressures.end() && distance(*nearest) <= maxSecondsApart
               ? std::optional<int>(nearest - pressures.begin())
               : std::nullopt;
}

QByteArray DeviceExport::toCsv() const
{
    if (readings.empty())
        return pressureCsv(pressures);
    QByteArray csv = csvLine(QStringList{u"time"_s} + readingHeader());
    for (const auto& [second, reading, part] : readings)
        csv += csvLine(QStringList{started.addSecs(second).toString(u"yyyy-MM-dd HH:mm:ss")} + readingCells(reading));
    return csv;
}

QString deviceLabel(const QString& id)
{
    if (id.isEmpty())
        return tr("None");
    if (const auto format = fromName<ExportFormat>(id.toStdString()))
        return PerValue<ExportFormat, QString>{
            {tr("MightySat export"), tr("Masimo TrendCom export"), tr("Contec export"), tr("Omron connect export"),
             tr("Veroval medi.connect export"), tr("Imported table"), tr("Masimo terminal log")}}[*format];
    const auto driver = std::ranges::find(knownDrivers(), id, &Driver::id);
    return driver != knownDrivers().end() ? driver->name : id;
}

} // namespace nico
