// The current Contec CMS50: 64-byte HID reports, padded with zeros, of messages that end in a 7-bit sum.
#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

namespace nico {
namespace {

constexpr int contecLive = 0xEB, contecFingerOut = 0x60, contecNoSpo2 = 0x7F, contecHidRate = 59;

QByteArray withContecSum(const QByteArray& message)
{
    return message + static_cast<char>(sumOf(bytesOf(message)) & 0x7F);
}

const QByteArray startContecWave = withContecSum(arrayOf({0x9B, 0})),
                 startContecNumbers = withContecSum(arrayOf({0x9B, 1})),
                 stopContecHid = withContecSum(arrayOf({0x9B, 0x7F})), keepContecHid = withContecSum(arrayOf({0x9A}));

/// hidapi wants a report number first, which is 0 here.
QByteArray contecReport(const QByteArray& message)
{
    return '\0' + message.leftJustified(64, '\0');
}

/// As the maker's program opens a session. It is unknown which of the steps before the last two are needed.
QByteArrayList contecGreeting()
{
    const QDateTime time = now();
    return {QByteArray::fromHex("7D81A7808080808080 7D81A2808080808080"),
            withContecSum(arrayOf({0x82})),
            withContecSum(arrayOf({0x80})),
            withContecSum(arrayOf({0x83, time.date().year() - 2000, time.date().month(), time.date().day(),
                                   time.time().hour(), time.time().minute(), time.time().second(), 0, 0})),
            withContecSum(arrayOf({0x8E, 3})),
            withContecSum(arrayOf({0x81})),
            startContecWave,
            startContecNumbers};
}

class ContecHidDecoder : public FramedDecoder {
public:
    ContecHidDecoder() : FramedDecoder(1, true) {}

    QByteArrayList toSend(double seconds) override
    {
        constexpr double stepSeconds = 0.15, keepAliveSeconds = 5;
        if (seconds < m_nextSend)
            return {};
        if (m_greeting.isEmpty() && !std::exchange(m_hasHeard, false))
            m_greeting = contecGreeting();
        const QByteArray message = m_greeting.isEmpty() ? keepContecHid : m_greeting.takeFirst();
        m_nextSend = seconds + (m_greeting.isEmpty() ? keepAliveSeconds : stepSeconds);
        return {contecReport(message)};
    }
    [[nodiscard]] QByteArray farewell() const override { return contecReport(stopContecHid); }

private:
    [[nodiscard]] int frameLength(Bytes bytes) const override
    {
        if (bytes[0] == 0)
            return 1;
        if (bytes[0] != contecLive || (bytes.size() > 1 && bytes[1] > 1))
            return notAFrame;
        const int length = lengthByTopBits(bytes, bytes.size() > 1 && bytes[1] == 0 ? 6 : 8, true, false);
        return length <= 0 || (sumOf(bytes.first(length - 1)) & 0x7F) == bytes[length - 1] ? length : notAFrame;
    }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        if (frame[0] == 0)
            return std::nullopt;
        m_hasHeard = true;
        if (frame[1] == 0) {
            const bool isOut = frame[4] == contecFingerOut;
            addToWave(isOut ? missingValue : frame[3] / 127.0);
            // The numbers may stop while the finger is out, so the wave says so once a second.
            m_pointsWithoutFinger = isOut ? m_pointsWithoutFinger + 1 : 0;
            return isOut && m_pointsWithoutFinger % contecHidRate == 0 ? std::optional(Reading{Signal::SensorOff})
                                                                       : std::nullopt;
        }
        if (frame[4] == contecNoSpo2)
            return Reading{Signal::SensorOff};
        // A unit without Pi always sends what would read as 1.27%.
        const int pi = frame[5] + 128 * frame[6], pulse = frame[3] + (frame[2] & 2 ? 128 : 0);
        m_hasPi |= pi != 127;
        return readingOf(Signal::Good, frame[4], pulse == 255 ? 0 : pulse, m_hasPi ? pi / 100.0 : 0);
    }

    QByteArrayList m_greeting;
    double m_nextSend = 0;
    bool m_hasHeard = false;
    bool m_hasPi = false;
    int m_pointsWithoutFinger = 0;
};

/// A unit without Pi, which falls silent without keep-alives.
class ContecHidSimulator : public WaveSimulator {
public:
    explicit ContecHidSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, contecHidRate) {}

private:
    QByteArray answer() override
    {
        if (heard(startContecNumbers) || (heard(keepContecHid) && second() < m_until))
            m_until = second() + 15;
        m_until = heard(stopContecHid) ? 0 : m_until;
        return {};
    }

    QByteArray frameFor(const Moment& moment) override
    {
        if (second() >= m_until)
            return {};
        QByteArray report = withContecSum(
            arrayOf({contecLive, 0, 6, qRound(127 * moment.point), moment.hasFinger ? 4 : contecFingerOut}));
        if (moment.index == 0)
            report += withContecSum(arrayOf({contecLive, 1, 4 | (moment.pulse >> 7) << 1, moment.pulse & 0x7F,
                                             moment.hasFinger ? moment.spo2 : contecNoSpo2, 0x7F, 0}));
        return report.leftJustified(64, '\0');
    }

    double m_until = 0;
};

} // namespace

Driver contecHidDriver()
{
    return {.id = u"contec-hid"_s,
            .name = u"Contec CMS50, USB HID"_s,
            .kind = DeviceKind::Oximeter,
            .baud = portsOwnBaud,
            .link = Link::Hid,
            .usb = {0x28e9, 0x028a},
            .waveRate = contecHidRate,
            .silenceAdvice = tr("Switch it on and put a finger in."),
            .simulate = makeSimulator<ContecHidSimulator>,
            .makeDecoder = makeDecoder<ContecHidDecoder>};
}

Driver contecDriver()
{
    return {.id = u"contec"_s,
            .name = tr("Contec CMS50, any generation"),
            .kind = DeviceKind::Oximeter,
            .baud = portsOwnBaud,
            .generations = {u"contec-hid"_s, u"contec-v7"_s, u"contec-legacy"_s},
            .silenceAdvice = tr("Switch it on, put a finger in, and use the cable that came with it.")};
}

} // namespace nico
