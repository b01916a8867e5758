// A&D monitors send a result when a measurement ends. We only listen: their start command would inflate a cuff.
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/cuff_protocol.h"
#include "devices/drivers/drivers.h"

#include <QRegularExpression>

namespace nico {
namespace {

/// Fields are tagged with a letter and end in RS. The rule of the check byte is unknown.
std::vector<CuffReading> decodeTm265x(const QByteArray& capture)
{
    static const QRegularExpression result(uR"(TM265\d\x1e(\d{10})(\x1e(?:(?!TM265)[ -~]{1,12}\x1e)+))"_s);
    std::vector<CuffReading> readings;
    for (const auto& match : result.globalMatch(QString::fromLatin1(capture))) {
        const QStringList fields = match.captured(2).split(QLatin1Char(ascii::rs));
        const auto number = [&](const QString& tag) {
            return fields.filter(QRegularExpression(uR"(^%1[ \d]{2}\d$)"_s.arg(tag))).value(0).mid(1).toInt();
        };
        const QString time = match.captured(1);
        const CuffReading reading{.pressure = {number(u"S"_s), number(u"D"_s)},
                                  .pulse = number(u"P"_s),
                                  .date = QDate::fromString(u"20"_s + time.left(6), u"yyyyMMdd"),
                                  .time = QTime::fromString(time.mid(6), u"HHmm")};
        if (fields.contains(u"E00") && reading.pressure.isPlausible() && reading.pulse > 0)
            readings.push_back(reading);
    }
    return readings;
}

/// Ten hex digits with nothing to mark their start, so a run of another length is not read at all.
std::vector<CuffReading> decodeUa767(const QByteArray& capture)
{
    constexpr int resultSize = 5, goodReading = 0x80;
    static const QRegularExpression hexRun(u"[0-9A-Fa-f]+"_s), flowControl(u"[\x11\x13]"_s);
    std::vector<CuffReading> readings;
    for (const auto& match : hexRun.globalMatch(QString::fromLatin1(capture).remove(flowControl))) {
        if (match.capturedLength() % (2 * resultSize) != 0)
            continue;
        const QByteArray results = QByteArray::fromHex(match.captured().toLatin1());
        for (Bytes result = bytesOf(results); !result.empty(); result = result.subspan(resultSize)) {
            const int status = result[0], pulsePressure = result[1], diastolic = result[2], pulse = result[3];
            const BloodPressure pressure{diastolic + pulsePressure, diastolic};
            if (status == goodReading && pressure.isPlausible())
                readings.push_back({.pressure = pressure, .pulse = pulse == 0xFF ? 0 : pulse});
        }
    }
    return readings;
}

QByteArray tm2655Result(BloodPressure pressure, int pulse)
{
    const int meanPressure = (pressure.systolic + 2 * pressure.diastolic) / 3;
    const QString fields = u"TM2655|"_s + now().toString(u"yyMMddHHmm") +
                           QString::asprintf("|RB|M|E00|S%3d|M%3d|D%3d|P%3d|I17|L139|", pressure.systolic, meanPressure,
                                             pressure.diastolic, pulse);
    return QByteArray::fromHex("161601303002") + fields.toLatin1().replace('|', ascii::rs) + byteArray({ascii::etx, 0});
}

QByteArray ua767Result(BloodPressure pressure, int pulse)
{
    return QString::asprintf("80%02X%02X%02X00", pressure.systolic - pressure.diastolic, pressure.diastolic, pulse)
        .toLatin1();
}

/// Its measurement ends a second after it is connected.
template <QByteArray (*resultOf)(BloodPressure, int)>
class AAndDSimulator : public Simulator {
public:
    explicit AAndDSimulator(const SimulatedPatient& patient)
        : m_result(resultOf(patient.pressure(), patient.usualPulse()))
    {
    }
    QByteArray exchange(const QByteArray&, double seconds) override
    {
        return seconds >= 1 ? std::exchange(m_result, {}) : QByteArray();
    }

private:
    QByteArray m_result;
};

} // namespace

std::array<Driver, 2> aAndDDrivers()
{
    return {{{.id = u"and-tm2655"_s,
              .name = u"A&D TM-2655, TM-2657"_s,
              .kind = DeviceKind::Cuff,
              .baud = 2400,
              .simulate = makeSimulator<AAndDSimulator<tm2655Result>>,
              .decodeReplies = decodeTm265x},
             {.id = u"and-ua767pc"_s,
              .name = u"A&D UA-767PC"_s,
              .kind = DeviceKind::Cuff,
              .baud = 9600,
              .simulate = makeSimulator<AAndDSimulator<ua767Result>>,
              .decodeReplies = decodeUa767}}};
}

} // namespace nico
