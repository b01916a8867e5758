// Contec's protocol V7.0: a type byte, a byte that carries the top bits, and data bytes with their top bit forced on.
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

#include <map>

namespace nico {
namespace {

constexpr int v7Start = 0xA1, v7Stop = 0xA2, v7KeepAlive = 0xAF, v7Rate = 60;
// Packet types.
constexpr int v7Live = 0x01, v7CommandResult = 0x0B, v7Idle = 0x0C, v7Disconnect = 0x0D, v7PiSupport = 0x0E;
// Flags of a live packet.
constexpr int v7SearchedTooLong = 0x10, v7FingerOut = 0x80; // In data byte 0.
constexpr int v7Searching = 0x80;                           // In data byte 1.
constexpr int v7PiInvalid = 0x10;                           // In data byte 2.
constexpr int v7NoPulse = 0xFF, v7NoSpo2 = 0x7F, v7MaxPiHundredths = 2200;

QByteArray v7Command(int code)
{
    return byteArray({0x7D, 0x81, code}) + QByteArray(6, '\x80');
}

class ContecV7Decoder : public FramedDecoder {
public:
    ContecV7Decoder() : FramedDecoder({.framesToSync = 2, .hasChecksum = false}) {}

    QByteArrayList commandsDue(double seconds) override
    {
        constexpr double keepAliveSeconds = 5, retrySeconds = 1;
        if (seconds < m_nextSend)
            return {};
        const bool isRunning = std::exchange(m_hasLiveData, false);
        m_nextSend = seconds + (isRunning ? keepAliveSeconds : retrySeconds);
        return {v7Command(isRunning ? v7KeepAlive : v7Start)};
    }
    [[nodiscard]] QByteArray stopCommand() const override { return v7Command(v7Stop); }

private:
    [[nodiscard]] int frameLength(Bytes bytes) const override
    {
        static const std::map<int, int> lengths{
            {v7Live, 9}, {v7CommandResult, 4}, {v7Idle, 2}, {v7Disconnect, 3}, {v7PiSupport, 3}};
        return lengths.contains(bytes[0]) ? lengthBySyncBit(bytes, lengths.at(bytes[0]), SyncBit::Clear) : notAFrame;
    }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        if (frame[0] != v7Live)
            return std::nullopt;
        m_hasLiveData = true;
        const int carrier = frame[1];
        const auto data = [&](int n) { return (frame[2 + n] & lowSevenBits) | (carrier & 1 << n ? topBit : 0); };
        const bool isOff = data(0) & v7FingerOut;
        const bool isSearching = (data(0) & v7SearchedTooLong) || (data(1) & v7Searching);
        const int pleth = data(1) & lowSevenBits, pulse = data(3), spo2 = data(4), pi = data(5) | data(6) << 8;
        const bool hasPi = !(data(2) & v7PiInvalid) && pi <= v7MaxPiHundredths;
        addToWave(isOff ? missingValue : pleth / 127.0);
        return readingOf(worstSignal({.sensorOff = isOff, .searching = isSearching}), spo2,
                         pulse == v7NoPulse ? 0 : pulse, hasPi ? pi / 100.0 : 0);
    }

    double m_nextSend = 0;
    bool m_hasLiveData = false;
};

/// A unit with Pi, which falls silent after 30 seconds without a keep-alive.
class ContecV7Simulator : public WaveSimulator {
public:
    explicit ContecV7Simulator(const SimulatedPatient& patient) : WaveSimulator(patient, v7Rate) {}

private:
    QByteArray handleCommands() override
    {
        const bool stops = takeCommand(v7Command(v7Stop));
        if (stops)
            m_streamEnd = 0;
        if (takeCommand(v7Command(v7Start)) || (takeCommand(v7Command(v7KeepAlive)) && second() < m_streamEnd))
            m_streamEnd = second() + 30;
        return stops ? byteArray({v7Idle, topBit}) : QByteArray();
    }

    QByteArray frameFor(const Tick& tick) override
    {
        constexpr int signalStrength = 5, pulseBar = 6;
        if (second() >= m_streamEnd)
            return {};
        if (!tick.hasFinger)
            return livePacket({v7FingerOut, 0x40, v7PiInvalid, v7NoPulse, v7NoSpo2, 0xFF, 0xFF});
        return livePacket({signalStrength, qRound(127 * tick.pleth), pulseBar, tick.pulse, tick.spo2,
                           tick.piHundredths & 0xFF, tick.piHundredths >> 8});
    }

    static QByteArray livePacket(std::initializer_list<int> data)
    {
        QByteArray bytes;
        int carrier = topBit;
        for (const int value : data) {
            carrier |= (value >> 7) << bytes.size();
            bytes += static_cast<char>(value | topBit);
        }
        return byteArray({v7Live, carrier}) + bytes;
    }

    double m_streamEnd = 0;
};

} // namespace

Driver contecV7Driver()
{
    return {.id = u"contec-v7"_s,
            .name = tr("Contec CMS50, 9-byte serial"),
            .kind = DeviceKind::Oximeter,
            .baud = 115200,
            .usb = cp210xBridge,
            .waveRate = v7Rate,
            .silenceAdvice = tr("Switch it on, put a finger in, and use the cable that came with it."),
            .simulate = makeSimulator<ContecV7Simulator>,
            .makeDecoder = makeDecoder<ContecV7Decoder>};
}

} // namespace nico
