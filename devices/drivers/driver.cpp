#include "devices/drivers/driver.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/writers/csv_writer.h"
#include "devices/drivers/drivers.h"

namespace nico {
namespace {

QByteArray oximeterCsv(OximeterDecoder& decoder, const QByteArray& capture)
{
    QByteArray csv = csvLine(readingHeader());
    const auto append = [&](const std::vector<Reading>& readings) {
        for (const Reading& reading : readings)
            csv += csvLine(readingCells(reading));
    };
    // In chunks, since readings take up twenty times the room of their bytes.
    constexpr qsizetype chunkBytes = 1 << 16;
    for (qsizetype start = 0; start < capture.size(); start += chunkBytes) {
        append(decoder.feed(capture.mid(start, chunkBytes)));
        decoder.takeWave();
    }
    append(decoder.finish());
    return csv;
}

} // namespace

Signal worstSignal(SignalFlags flags)
{
    if (flags.sensorOff)
        return Signal::SensorOff;
    if (flags.searching)
        return Signal::Searching;
    return flags.poor ? Signal::Poor : Signal::Good;
}

QStringList readingHeader()
{
    return allNamesOf<Vital>() << u"signal"_s;
}

QStringList readingCells(const Reading& reading)
{
    QStringList cells;
    for (const auto& value : reading.values)
        cells << plainNumber(value.value_or(missingValue));
    return cells << qtNameOf(reading.signal);
}

QByteArray pressureCsv(const std::vector<CuffReading>& readings)
{
    QByteArrayList lines{"systolic,diastolic,pr,irregular,user,time\n"};
    for (const CuffReading& reading : readings)
        lines << csvLine({QString::number(reading.pressure.systolic), QString::number(reading.pressure.diastolic),
                          reading.pulse > 0 ? QString::number(reading.pulse) : QString(),
                          reading.irregular ? QString::number(*reading.irregular) : QString(),
                          QString::number(reading.user),
                          (reading.date.toString(Qt::ISODate) + u' ' + reading.time.toString(u"HH:mm")).trimmed()});
    return lines.join();
}

bool CuffReading::isPossible() const
{
    // Most monitors count their years from 2000, in two digits.
    constexpr int lastYear = 2099;
    return pressure.isPlausible() && date.isValid() && date.year() <= lastYear && time.isValid();
}

QString CuffReading::describe() const
{
    QStringList parts{tr("%1 mmHg").arg(pressure.text())};
    if (pulse > 0)
        parts << tr("pulse %1").arg(pulse);
    if (irregular == true)
        parts << tr("marked by the monitor as possibly irregular");
    if (date.isValid())
        parts << tr("%1 %2 by the monitor's clock").arg(formatDate(date), time.toString(u"HH:mm"));
    return parts.join(u", ");
}

std::span<const Driver> knownDrivers()
{
    static const std::vector drivers{masimoAsciiDriver(),     contecDriver(),          contecHidDriver(),
                                     contecV7Driver(),        contecLegacyDriver(),    berryMedDriver(),
                                     noninBinaryDrivers()[0], noninBinaryDrivers()[1], noninBinaryDrivers()[2],
                                     noninTextDriver(),       verovalBpm25Driver(),    verovalDuoDriver(),
                                     aAndDDrivers()[0],       aAndDDrivers()[1],       beurerDrivers()[0],
                                     beurerDrivers()[1],      omronDrivers()[0],       omronDrivers()[1]};
    return drivers;
}

const Driver& driverNamed(const QString& id)
{
    QStringList ids;
    for (const Driver& driver : knownDrivers()) {
        if (driver.id == id)
            return driver;
        ids << driver.id;
    }
    fail(ErrorKind::WrongCall, tr("There is no driver \"%1\". The drivers are: %2.").arg(id, ids.join(u", ")));
}

QByteArray decodeCapture(const Driver& driver, const QByteArray& capture)
{
    if (!driver.makeDecoder && !driver.decodeReplies)
        fail(ErrorKind::WrongCall,
             driver.generations.isEmpty()
                 ? tr("The replies of the %1 cannot be read without its requests.").arg(driver.name)
                 : tr("Name the generation: %1.").arg(driver.generations.join(u", ")));
    const auto decoder = driver.makeDecoder ? driver.makeDecoder() : nullptr;
    QByteArray csv = decoder ? oximeterCsv(*decoder, capture) : pressureCsv(driver.decodeReplies(capture));
    if (csv.count('\n') == 1)
        fail(ErrorKind::DeviceData, decoder && !decoder->refusal().isEmpty()
                                        ? decoder->refusal()
                                        : tr("The capture holds no reading of the %1.").arg(driver.name));
    return csv;
}

} // namespace nico
