#include "devices/driver.h"

#include "core/base/summary.h"
#include "core/table/csv.h"
#include "core/text/dates.h"
#include "core/text/text.h"
#include "devices/drivers/drivers.h"

namespace nico {
namespace {

QByteArrayList oximeterLines(OximeterDecoder& decoder, const QByteArray& capture)
{
    auto readings = decoder.feed(capture);
    std::ranges::copy(decoder.finish(), std::back_inserter(readings));
    QByteArrayList lines{csvLine(allNamesOf<Vital>() << u"signal"_s)};
    for (const Reading& reading : readings) {
        QStringList cells;
        for (const auto& value : reading.values)
            cells << plainNumber(value.value_or(missingValue));
        lines << csvLine(cells << qtNameOf(reading.signal));
    }
    return lines;
}

QByteArrayList cuffLines(const std::vector<CuffReading>& readings)
{
    QByteArrayList lines{"systolic,diastolic,pr,irregular,user,time\n"};
    for (const CuffReading& reading : readings)
        lines << csvLine({QString::number(reading.pressure.systolic), QString::number(reading.pressure.diastolic),
                          reading.pulse > 0 ? QString::number(reading.pulse) : QString(),
                          QString::number(reading.irregular), QString::number(reading.user),
                          (reading.date.toString(Qt::ISODate) + u' ' + reading.time.toString(u"HH:mm")).trimmed()});
    return lines;
}

} // namespace

QString CuffReading::describe() const
{
    QStringList parts{tr("%1 mmHg").arg(pressure.text())};
    if (pulse > 0)
        parts << tr("pulse %1").arg(pulse);
    if (irregular)
        parts << tr("marked by the monitor as possibly irregular");
    if (date.isValid())
        parts << tr("%1 %2 by the monitor's clock").arg(formatDate(date), time.toString(u"HH:mm"));
    return parts.join(u", ");
}

std::span<const Driver> knownDrivers()
{
    static const std::vector drivers{masimoAsciiDriver(), verovalBpm25Driver()};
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
    const QByteArrayList lines = driver.kind == DeviceKind::Oximeter ? oximeterLines(*driver.makeDecoder(), capture)
                                                                     : cuffLines(driver.decodeReplies(capture));
    if (lines.size() == 1)
        fail(ErrorKind::DeviceData, tr("The capture holds no reading of the %1.").arg(driver.name));
    return lines.join();
}

} // namespace nico
