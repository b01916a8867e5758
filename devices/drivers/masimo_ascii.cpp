// Masimo's ASCII 1 output: one line a second, a time stamp and then KEY=value tokens that vary with the model.
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/simulated/simulated_patient.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/line_decoder.h"

#include <QRegularExpression>

namespace nico {
namespace {

// Bits of the EXC field. 0x800 only says that processing is running, and the higher ones are unknown.
constexpr unsigned noSensorBits = 0x001 | 0x002 | 0x020 | 0x080;
constexpr unsigned searchingBit = 0x008;
constexpr unsigned poorSignalBits = 0x004 | 0x010 | 0x040 | 0x400;
constexpr unsigned runningBit = 0x800;

std::optional<Reading> parseMasimoLine(const QByteArray& bytes)
{
    // A line that lost its beginning has no time stamp, and one that lost its end has no whole EXC.
    // After a lost line end, the last time stamp starts the part that can be trusted.
    static const QRegularExpression afterTimeStamp(uR"(^.*\d\d/\d\d/\d\d \d\d:\d\d:\d\d( .*)$)"_s,
                                                   QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression flags(uR"( EXC=([0-9A-Fa-f]{6,8})(?=\s|$))"_s);
    static const QRegularExpression value(uR"( (SPO2|BPM|PI|PVI)=(\d{1,3}(?:\.\d{1,2})?)%?(?= ))"_s);
    const QString tokens = afterTimeStamp.match(QString::fromLatin1(bytes)).captured(1);
    const auto exception = flags.match(tokens);
    if (!exception.hasMatch() || !tokens.contains(u" SPO2="))
        return std::nullopt;

    QHash<QString, double> values;
    for (const auto& match : value.globalMatch(tokens + u' '))
        values[match.captured(1)] = match.captured(2).toDouble();
    Reading reading = readingOf(masimoSignal(exception.captured(1).toUInt(nullptr, 16)), values.value(u"SPO2"_s),
                                values.value(u"BPM"_s), values.value(u"PI"_s));
    if (reading.signal != Signal::SensorOff)
        reading.values[Vital::Pvi] = plausible(Vital::Pvi, values.value(u"PVI"_s, -1));
    return reading;
}

/// A Rad-8, which takes three seconds to find the pulse.
class MasimoSimulator : public Simulator {
public:
    explicit MasimoSimulator(const SimulatedPatient& patient) : m_patient(patient) {}

    QByteArray exchange(const QByteArray&, double seconds) override
    {
        QByteArray lines;
        for (; m_sent <= seconds; ++m_sent) {
            const VitalValues values = m_patient.nextSecond();
            const bool found = m_sent >= 3;
            const QString numbers =
                found ? QString::asprintf("SPO2=%03.0f%% BPM=%03.0f PI=%05.2f%%", *values[Vital::Spo2],
                                          *values[Vital::Pulse], *values[Vital::Pi])
                      : u"SPO2=---% BPM=--- PI=--.--%"_s;
            lines += (m_switchedOn.addSecs(m_sent).toString(u"MM/dd/yy HH:mm:ss") + u" SN=---------- "_s + numbers +
                      u" SPCO=--.-% SPMET=--.-% DESAT=-- PIDELTA=+-- ALARM=0000 "_s +
                      QString::asprintf("EXC=%06X\r\n", runningBit | (found ? 0 : searchingBit)))
                         .toLatin1();
        }
        return lines;
    }

private:
    SimulatedPatient m_patient;
    QDateTime m_switchedOn = now();
    int m_sent = 0;
};

} // namespace

Signal masimoSignal(unsigned bits)
{
    return worstSignal({.sensorOff = (bits & noSensorBits) != 0,
                        .searching = (bits & searchingBit) != 0,
                        .poor = (bits & poorSignalBits) != 0});
}

Driver masimoAsciiDriver()
{
    return {.id = u"masimo-ascii"_s,
            .name = u"Masimo Rad-8, Rad-87, Radical-7"_s,
            .kind = DeviceKind::Oximeter,
            .baud = 9600,
            .silenceAdvice =
                tr("Check that the monitor is on and its serial output is set to ASCII 1. On a Rad-8, hold "
                   "Enter and Down for 5 seconds, then set SEr to AS1."),
            .simulate = makeSimulator<MasimoSimulator>,
            .makeDecoder = makeDecoder<LineDecoder<parseMasimoLine>>};
}

} // namespace nico
