// Nonin's data formats. 2 and 7 have 25 five-byte frames to a packet, with a wave; 8 has four bytes a second.
// Format 13 gives one reading for each finger put in, so a device that sends it is asked to change.
#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

namespace nico {
namespace {

constexpr int noninRate = 75, noninSensorAlarm = 0x08, noninNoPulse = 511;
const QByteArray spotHeader = arrayOf({0, 2, 0, 0x0D, 0});

QByteArray selectNoninFormat(int format)
{
    return arrayOf({2, 0x70, 2, 2, format, 3});
}

Reading noninReading(Signal signal, int spo2, int pulse)
{
    return readingOf(signal, spo2, pulse == noninNoPulse ? 0 : pulse);
}

template <int format>
class NoninDecoder : public FramedDecoder {
public:
    NoninDecoder() : FramedDecoder(format == 8 ? 4 : 3, format != 8) {}

    QByteArrayList toSend(double seconds) override
    {
        // The Onyx II listens only in its first five seconds.
        if (seconds < m_nextSend)
            return {};
        m_nextSend = seconds + 4;
        return std::exchange(m_hasHeard, false) ? QByteArrayList() : QByteArrayList{selectNoninFormat(format)};
    }

private:
    static int spotLength(Bytes bytes)
    {
        constexpr int fewestDataBytes = 14;
        if (!std::ranges::equal(bytes.first(std::min(sizeOf(bytes), 5)),
                                bytesOf(spotHeader).first(std::min(sizeOf(bytes), 5))))
            return notAFrame;
        if (bytes.size() < 6 || sizeOf(bytes) < 8 + bytes[5])
            return tooEarlyToTell;
        const int data = bytes[5];
        return data >= fewestDataBytes && (sumOf(bytes.subspan(6, data)) & 0xFF) == bytes[6 + data] &&
                       bytes[7 + data] == 3
                   ? 8 + data
                   : notAFrame;
    }

    [[nodiscard]] int frameLength(Bytes bytes) const override
    {
        if (bytes[0] == 0)
            return spotLength(bytes);
        if (format == 8)
            return lengthByTopBits(bytes, 4, true, false);
        if (bytes.size() < 5)
            return tooEarlyToTell;
        const bool opens = format == 2 ? bytes[0] == 1 && bytes[1] >= 0x80 : bytes[0] >= 0x80;
        return opens && (sumOf(bytes.first(4)) & 0xFF) == bytes[4] ? 5 : notAFrame;
    }
    [[nodiscard]] bool isTrustedAlone(Bytes bytes) const override { return bytes[0] == 0; }
    void loseStep() override { m_opening.clear(); }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        if (frame[0] == 0)
            return frame[14] & 1 ? Reading{Signal::SpotCheck}
                                 : noninReading(Signal::SpotCheck, frame[19], (frame[16] & 1) << 8 | frame[17]);
        m_hasHeard = true;
        // These are the display's values, which linger after the finger is out.
        if (format == 8)
            return noninReading(frame[3] & noninSensorAlarm ? Signal::SensorOff
                                : frame[0] & 0x34           ? Signal::Poor
                                                            : Signal::Good,
                                frame[2], (frame[0] & 3) << 7 | frame[1]);

        const int status = frame[format == 2 ? 1 : 0];
        addToWave(status & noninSensorAlarm ? missingValue
                  : format == 2             ? frame[2] / 255.0
                                            : (frame[1] << 8 | frame[2]) / 65535.0);
        if (status & 1)
            m_opening.clear();
        else if (m_opening.empty())
            return std::nullopt;
        m_opening.push_back({status, frame[3]});
        if (m_opening.size() < 3)
            return std::nullopt;
        const auto first = std::exchange(m_opening, {});
        const auto isOff = [](Slot slot) { return (slot.status & noninSensorAlarm) != 0; };
        // An artefact, no run of good beats, or of the two bits for a beat's signal the upper one alone.
        const auto isPoor = [](Slot slot) { return (slot.status & 0x30) || (slot.status & 6) == 4; };
        return noninReading(std::ranges::any_of(first, isOff)    ? Signal::SensorOff
                            : std::ranges::any_of(first, isPoor) ? Signal::Poor
                                                                 : Signal::Good,
                            first[2].value, (first[0].value & 3) << 7 | (first[1].value & 0x7F));
    }

    struct Slot {
        int status;
        int value;
    };
    /// A packet's first three frames, as far as they have come.
    std::vector<Slot> m_opening;
    double m_nextSend = 0;
    bool m_hasHeard = false;
};

/// An Onyx II, which is in format 13 until it is told otherwise.
template <int format>
class NoninSimulator : public WaveSimulator {
public:
    explicit NoninSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, noninRate) {}

private:
    QByteArray answer() override
    {
        const bool asked = heard(selectNoninFormat(format));
        m_isSelected |= asked;
        return asked ? arrayOf({6}) : QByteArray();
    }

    QByteArray frameFor(const Moment& moment) override
    {
        const int pulse = moment.hasFinger ? moment.pulse : noninNoPulse, spo2 = moment.hasFinger ? moment.spo2 : 127;
        const int alarm = moment.hasFinger ? 0 : noninSensorAlarm, place = moment.index % 25;
        if (!m_isSelected) {
            const QByteArray data =
                QByteArray::fromHex("2024010109000000 0200") + arrayOf({pulse >> 8, pulse, 0, spo2});
            return second() == 3 ? spotHeader + arrayOf({14}) + data + arrayOf({sumOf(bytesOf(data)), 3})
                                 : QByteArray();
        }
        if (format == 8)
            return moment.index == 0 ? arrayOf({0x80 | pulse >> 7, pulse & 0x7F, spo2, alarm}) : QByteArray();
        const int status = 0x80 | alarm | (place == 0),
                  slot = place < 3 ? std::array{pulse >> 7, pulse & 0x7F, spo2}[place] : 0;
        const int point = qRound(65535 * moment.point);
        const QByteArray frame =
            format == 2 ? arrayOf({1, status, point >> 8, slot}) : arrayOf({status, point >> 8, point, slot});
        return frame + static_cast<char>(sumOf(bytesOf(frame)));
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
