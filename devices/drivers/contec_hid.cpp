// The current Contec CMS50: 64-byte HID reports, padded with zeros, of messages that end in a 7-bit sum.
#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

namespace nico {
namespace {

// A live message starts with `contecLive` and then its type.
constexpr int contecPadding = 0, contecLive = 0xEB, contecWave = 0, contecNumbers = 1;
constexpr int contecFingerOut = 0x60, contecNoSpo2 = 0x7F, contecNoPulse = 255, contecHighPulse = 0x02;
/// Set in the pulse bar while the device plays its built-in demonstration, and also part of `contecFingerOut`.
constexpr int contecDemoBit = 0x40;
/// What a unit without Pi always sends, which would read as 1.27%.
constexpr int contecNoPi = 0x7F;
constexpr int contecHidRate = 59, contecReportSize = 64;

QByteArray contecMessage(std::initializer_list<int> bytes)
{
    const QByteArray body = byteArray(bytes);
    return body + static_cast<char>(checksumOf(bytesOf(body)) & lowSevenBits);
}

const QByteArray contecStartWave = contecMessage({0x9B, contecWave});
const QByteArray contecStartNumbers = contecMessage({0x9B, contecNumbers});
const QByteArray contecStop = contecMessage({0x9B, 0x7F});
const QByteArray contecKeepAlive = contecMessage({0x9A});

/// hidapi wants a report number first, which is 0 here.
QByteArray contecReport(const QByteArray& message)
{
    return '\0' + message.leftJustified(contecReportSize, '\0');
}

/// As the maker's program opens a session. It is unknown which of the steps before the last two are needed.
QByteArrayList contecHandshake()
{
    constexpr int setClock = 0x83, readUserName = 0x8E, readModel = 0x81;
    const QDateTime time = now();
    const QByteArray stopAnyTransfer = QByteArray::fromHex("7D81A7808080808080 7D81A2808080808080");
    return {stopAnyTransfer,
            contecMessage({0x82}),
            contecMessage({0x80}),
            contecMessage({setClock, time.date().year() - 2000, time.date().month(), time.date().day(),
                           time.time().hour(), time.time().minute(), time.time().second(), 0, 0}),
            contecMessage({readUserName, 3}),
            contecMessage({readModel}),
            contecStartWave,
            contecStartNumbers};
}

class ContecHidDecoder : public FramedDecoder {
public:
    ContecHidDecoder() : FramedDecoder({.framesToSync = 1, .hasChecksum = true}) {}

    QByteArrayList commandsDue(double seconds) override
    {
        constexpr double stepSeconds = 0.15, keepAliveSeconds = 5;
        if (seconds < m_nextSend)
            return {};
        if (m_handshake.isEmpty()) {
            if (!m_hasLiveData)
                m_handshake = contecHandshake();
            m_hasLiveData = false;
        }
        const QByteArray message = m_handshake.isEmpty() ? contecKeepAlive : m_handshake.takeFirst();
        m_nextSend = seconds + (m_handshake.isEmpty() ? keepAliveSeconds : stepSeconds);
        return {contecReport(message)};
    }
    [[nodiscard]] QByteArray stopCommand() const override { return contecReport(contecStop); }
    [[nodiscard]] QString refusal() const override
    {
        return isInDemoMode() ? tr("The oximeter is in demo mode, so its readings are not the patient's. Turn that off "
                                   "in its menu.")
                              : QString();
    }

private:
    /// It is unknown whether every point of a demonstration is marked, so a mark counts for a second.
    [[nodiscard]] bool isInDemoMode() const { return m_pointsSinceDemo < contecHidRate; }

    [[nodiscard]] int frameLength(Bytes bytes) const override
    {
        if (bytes[0] == contecPadding)
            return 1;
        if (bytes[0] != contecLive)
            return notAFrame;
        if (bytes.size() < 2)
            return needMoreBytes;
        if (bytes[1] != contecWave && bytes[1] != contecNumbers)
            return notAFrame;
        const int length = lengthBySyncBit(bytes, bytes[1] == contecWave ? 6 : 8, SyncBit::Set);
        if (length > 0 && (checksumOf(bytes.first(length - 1)) & lowSevenBits) != bytes[length - 1])
            return notAFrame;
        return length;
    }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        if (frame[0] == contecPadding)
            return std::nullopt;
        m_hasLiveData = true;
        if (frame[1] == contecWave)
            return readWave(frame);
        return isInDemoMode() ? std::nullopt : std::optional(readNumbers(frame));
    }

    std::optional<Reading> readWave(Bytes frame)
    {
        const bool isOut = frame[4] == contecFingerOut;
        const bool isDemo = !isOut && (frame[4] & contecDemoBit);
        m_pointsSinceDemo = isDemo ? 0 : std::min(m_pointsSinceDemo + 1, contecHidRate);
        addToWave(isOut || isInDemoMode() ? missingValue : frame[3] / 127.0);
        // The numbers may stop while the finger is out, so the wave says so once a second.
        m_pointsWithoutFinger = isOut ? m_pointsWithoutFinger + 1 : 0;
        if (isOut && m_pointsWithoutFinger % contecHidRate == 0)
            return Reading{Signal::SensorOff};
        return std::nullopt;
    }

    Reading readNumbers(Bytes frame)
    {
        const int pulse = frame[3] | (frame[2] & contecHighPulse ? topBit : 0);
        const int spo2 = frame[4], pi = frame[5] + 128 * frame[6];
        if (spo2 == contecNoSpo2)
            return {Signal::SensorOff};
        m_hasPi |= pi != contecNoPi;
        return readingOf(Signal::Good, spo2, pulse == contecNoPulse ? 0 : pulse, m_hasPi ? pi / 100.0 : 0);
    }

    QByteArrayList m_handshake;
    double m_nextSend = 0;
    bool m_hasLiveData = false;
    bool m_hasPi = false;
    int m_pointsWithoutFinger = 0;
    int m_pointsSinceDemo = contecHidRate;
};

/// A unit without Pi, which falls silent after 15 seconds without a keep-alive.
class ContecHidSimulator : public WaveSimulator {
public:
    explicit ContecHidSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, contecHidRate) {}

private:
    QByteArray handleCommands() override
    {
        if (takeCommand(contecStartNumbers) || (takeCommand(contecKeepAlive) && second() < m_streamEnd))
            m_streamEnd = second() + 15;
        if (takeCommand(contecStop))
            m_streamEnd = 0;
        return {};
    }

    QByteArray frameFor(const Tick& tick) override
    {
        if (second() >= m_streamEnd)
            return {};
        // What byte 2 means is unknown but for one bit. These are its values in a real capture.
        constexpr int waveFlags = 6, numberFlags = 4, pulseBar = 4;
        QByteArray report = contecMessage(
            {contecLive, contecWave, waveFlags, qRound(127 * tick.pleth), tick.hasFinger ? pulseBar : contecFingerOut});
        if (tick.index == 0)
            report +=
                contecMessage({contecLive, contecNumbers, numberFlags | (tick.pulse & topBit ? contecHighPulse : 0),
                               tick.pulse & lowSevenBits, tick.hasFinger ? tick.spo2 : contecNoSpo2, contecNoPi, 0});
        return report.leftJustified(contecReportSize, '\0');
    }

    double m_streamEnd = 0;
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
