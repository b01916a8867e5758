// Nonin's data formats. 2 and 7 have 25 five-byte frames to a packet, with a wave; 8 has four bytes a second.
// Format 13 gives one reading for each finger put in, so a device that sends it is asked to change.
#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

namespace nico {
namespace {

constexpr int noninRate = 75, noninFramesPerPacket = 25, noninNoPulse = 511, noninNoSpo2 = 127;
// Status bits of formats 2 and 7. Format 8 has the sensor alarm in the same bit of its last byte.
constexpr int noninPacketStart = 0x01, noninGoodBeat = 0x02, noninPoorBeat = 0x04, noninSensorAlarm = 0x08;
constexpr int noninOutOfTrack = 0x10, noninArtefact = 0x20;
/// Of format 13, with the high byte of the length. Its low byte follows, then the data, a checksum and ETX.
const QByteArray spotCheckHeader = byteArray({0, 2, 0, 0x0D, 0});

QByteArray selectNoninFormat(int format)
{
    return byteArray({ascii::stx, 0x70, 2, 2, format, ascii::etx});
}

Reading noninReading(Signal signal, int spo2, int pulse)
{
    return readingOf(signal, spo2, pulse == noninNoPulse ? 0 : pulse);
}

/// Nine bits: two of the high byte, and seven of the low.
int noninPulse(int high, int low)
{
    return (high & 0x03) << 7 | (low & lowSevenBits);
}

/// The signal of formats 2 and 7, from the status of every frame. A beat's flags last only while it does, and most
/// packets hold no beat, so they stand until the next beat.
class NoninSignal {
public:
    void take(int status)
    {
        const bool isInBeat = status & (noninGoodBeat | noninPoorBeat | noninArtefact);
        if (isInBeat && !m_wasInBeat)
            m_isBeatPoor = false;
        m_wasInBeat = isInBeat;
        // With both perfusion bits the beat is marginal, which is still usable.
        m_isBeatPoor |= (status & noninArtefact) || ((status & noninPoorBeat) && !(status & noninGoodBeat));
        m_flags.sensorOff |= (status & noninSensorAlarm) != 0;
        m_flags.poor |= m_isBeatPoor || (status & noninOutOfTrack);
    }

    /// The worst since the last call.
    Signal takeWorst() { return worstSignal(std::exchange(m_flags, {})); }

private:
    SignalFlags m_flags;
    bool m_wasInBeat = false;
    bool m_isBeatPoor = false;
};

template <int format>
class NoninDecoder : public FramedDecoder {
public:
    NoninDecoder() : FramedDecoder({.framesToSync = format == 8 ? 4 : 3, .hasChecksum = format != 8}) {}

    QByteArrayList commandsDue(double seconds) override
    {
        // The Onyx II listens only in its first five seconds.
        constexpr double retrySeconds = 4;
        if (seconds < m_nextSend)
            return {};
        m_nextSend = seconds + retrySeconds;
        const bool isRunning = std::exchange(m_hasLiveData, false);
        return isRunning ? QByteArrayList() : QByteArrayList{selectNoninFormat(format)};
    }

private:
    static bool isSpotCheck(Bytes bytes) { return bytes[0] == 0; }

    static int spotCheckLength(Bytes bytes)
    {
        constexpr int dataOffset = 6, minDataSize = 14;
        const int compared = std::min(sizeOf(bytes), sizeOf(spotCheckHeader));
        if (!std::ranges::equal(bytes.first(compared), bytesOf(spotCheckHeader).first(compared)))
            return notAFrame;
        if (sizeOf(bytes) < dataOffset)
            return needMoreBytes;
        const int dataSize = bytes[dataOffset - 1], dataEnd = dataOffset + dataSize, length = dataEnd + 2;
        if (sizeOf(bytes) < length)
            return needMoreBytes;
        const bool isValid = dataSize >= minDataSize &&
                             checksumOf(bytes.subspan(dataOffset, dataSize)) == bytes[dataEnd] &&
                             bytes[dataEnd + 1] == ascii::etx;
        return isValid ? length : notAFrame;
    }

    [[nodiscard]] int frameLength(Bytes bytes) const override
    {
        if (isSpotCheck(bytes))
            return spotCheckLength(bytes);
        if (format == 8)
            return lengthBySyncBit(bytes, 4, SyncBit::Set);
        if (bytes.size() < 5)
            return needMoreBytes;
        const bool startsFrame = format == 2 ? bytes[0] == 1 && bytes[1] >= topBit : bytes[0] >= topBit;
        return startsFrame && checksumOf(bytes.first(4)) == bytes[4] ? 5 : notAFrame;
    }
    [[nodiscard]] bool needsNoConfirmation(Bytes bytes) const override { return isSpotCheck(bytes); }
    void onSyncLost() override { m_slots.clear(); }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        if (isSpotCheck(frame))
            return readSpotCheck(frame);
        m_hasLiveData = true;
        return format == 8 ? readFormat8(frame) : readWaveFrame(frame);
    }

    static Reading readSpotCheck(Bytes frame)
    {
        constexpr int noMeasurement = 0x0100, pulseBits = 0x01FF;
        const int status = bigEndian16(frame, 14), pulse = bigEndian16(frame, 16) & pulseBits, spo2 = frame[19];
        return status & noMeasurement ? Reading{Signal::SpotCheck} : noninReading(Signal::SpotCheck, spo2, pulse);
    }

    /// These are the display's values, which linger after the finger is out.
    static Reading readFormat8(Bytes frame)
    {
        constexpr int outOfTrack = 0x20, lowPerfusion = 0x10, artefact = 0x04;
        const bool isOff = frame[3] & noninSensorAlarm, isPoor = frame[0] & (outOfTrack | lowPerfusion | artefact);
        return noninReading(worstSignal({.sensorOff = isOff, .poor = isPoor}), frame[2],
                            noninPulse(frame[0], frame[1]));
    }

    /// The slots of a packet's first three frames hold the pulse's two bytes and SpO2.
    std::optional<Reading> readWaveFrame(Bytes frame)
    {
        const int status = frame[format == 2 ? 1 : 0];
        const double pleth = format == 2 ? frame[2] / 255.0 : bigEndian16(frame, 1) / 65535.0;
        addToWave(status & noninSensorAlarm ? missingValue : pleth);
        m_signal.take(status);
        if (status & noninPacketStart)
            m_slots.clear();
        else if (m_slots.empty())
            return std::nullopt;
        m_slots.push_back(frame[3]);
        if (m_slots.size() < 3)
            return std::nullopt;
        const int pulse = noninPulse(m_slots[0], m_slots[1]), spo2 = m_slots[2];
        m_slots.clear();
        return noninReading(m_signal.takeWorst(), spo2, pulse);
    }

    /// Of a packet's first three frames, as far as they have come.
    std::vector<int> m_slots;
    NoninSignal m_signal;
    double m_nextSend = 0;
    bool m_hasLiveData = false;
};

/// An Onyx II, which is in format 13 until it is told otherwise.
template <int format>
class NoninSimulator : public WaveSimulator {
public:
    explicit NoninSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, noninRate) {}

private:
    QByteArray handleCommands() override
    {
        if (!takeCommand(selectNoninFormat(format)))
            return {};
        m_isSelected = true;
        return byteArray({ascii::ack});
    }

    QByteArray frameFor(const Tick& tick) override
    {
        const int pulse = tick.hasFinger ? tick.pulse : noninNoPulse, spo2 = tick.hasFinger ? tick.spo2 : noninNoSpo2;
        if (!m_isSelected)
            return second() == 3 ? spotCheck(pulse, spo2) : QByteArray();
        const int alarm = tick.hasFinger ? 0 : noninSensorAlarm, pulseHigh = pulse >> 7,
                  pulseLow = pulse & lowSevenBits;
        if (format == 8)
            return tick.index == 0 ? byteArray({topBit | pulseHigh, pulseLow, spo2, alarm}) : QByteArray();
        const std::array<int, noninFramesPerPacket> slotValues{pulseHigh, pulseLow, spo2};
        const int place = tick.index % noninFramesPerPacket, slot = slotValues[place];
        const int status = topBit | alarm | (place == 0 ? noninPacketStart : 0), pleth = qRound(65535 * tick.pleth);
        const QByteArray frame =
            format == 2 ? byteArray({1, status, pleth >> 8, slot}) : byteArray({status, pleth >> 8, pleth, slot});
        return frame + byteArray({checksumOf(bytesOf(frame))});
    }

    static QByteArray spotCheck(int pulse, int spo2)
    {
        const QByteArray timeAndStatus = QByteArray::fromHex("2024010109000000 0200");
        const QByteArray data = timeAndStatus + byteArray({pulse >> 8, pulse, 0, spo2});
        return spotCheckHeader + byteArray({sizeOf(data)}) + data + byteArray({checksumOf(bytesOf(data)), ascii::etx});
    }

    bool m_isSelected = false;
};

template <int format>
Driver noninDriver()
{
    return {.id = u"nonin-%1"_s.arg(format),
            .name = tr("Nonin, data format %1").arg(format),
            .kind = DeviceKind::Oximeter,
            .baud = 9600,
            .waveRate = format == 8 ? 0 : noninRate,
            .silenceAdvice = tr(
                "Take the finger out and put it in again: an Onyx II changes its format only just after connecting."),
            .simulate = makeSimulator<NoninSimulator<format>>,
            .makeDecoder = makeDecoder<NoninDecoder<format>>};
}

} // namespace

std::array<Driver, 3> noninBinaryDrivers()
{
    return {noninDriver<2>(), noninDriver<7>(), noninDriver<8>()};
}

} // namespace nico
