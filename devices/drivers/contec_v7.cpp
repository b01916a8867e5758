// Contec's protocol V7.0: a type byte, a byte that carries the top bits, and data bytes with their top bit forced on.
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

#include <map>

namespace nico {
namespace {

constexpr int v7Start = 0xA1, v7Stop = 0xA2, v7KeepAlive = 0xAF, v7Live = 0x01, v7Rate = 60;

QByteArray v7Command(int code)
{
    return arrayOf({0x7D, 0x81, code}) + QByteArray(6, '\x80');
}

class ContecV7Decoder : public FramedDecoder {
public:
    ContecV7Decoder() : FramedDecoder(2, false) {}

    QByteArrayList toSend(double seconds) override
    {
        if (seconds < m_nextSend)
            return {};
        const bool isRunning = std::exchange(m_hasHeard, false);
        m_nextSend = seconds + (isRunning ? 5 : 1);
        return {v7Command(isRunning ? v7KeepAlive : v7Start)};
    }
    [[nodiscard]] QByteArray farewell() const override { return v7Command(v7Stop); }

private:
    [[nodiscard]] int frameLength(Bytes bytes) const override
    {
        static const std::map<int, int> lengths{{v7Live, 9}, {0x0B, 4}, {0x0C, 2}, {0x0D, 3}, {0x0E, 3}};
        return lengths.contains(bytes[0]) ? lengthByTopBits(bytes, lengths.at(bytes[0]), false, true) : notAFrame;
    }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        if (frame[0] != v7Live)
            return std::nullopt;
        m_hasHeard = true;
        const auto data = [&](int n) { return (frame[2 + n] & 0x7F) | (frame[1] >> n & 1) << 7; };
        const bool isOff = data(0) & 0x80, isSearching = (data(0) & 0x10) || (data(1) & 0x80);
        const int pi = data(5) | data(6) << 8;
        addToWave(isOff ? missingValue : (data(1) & 0x7F) / 127.0);
        return readingOf(isOff         ? Signal::SensorOff
                         : isSearching ? Signal::Searching
                                       : Signal::Good,
                         data(4), data(3) == 0xFF ? 0 : data(3), (data(2) & 0x10) || pi > 2200 ? 0 : pi / 100.0);
    }

    double m_nextSend = 0;
    bool m_hasHeard = false;
};

/// A unit with Pi, which falls silent after 30 seconds without a keep-alive.
class ContecV7Simulator : public WaveSimulator {
public:
    explicit ContecV7Simulator(const SimulatedPatient& patient) : WaveSimulator(patient, v7Rate) {}

private:
    QByteArray answer() override
    {
        const bool stops = heard(v7Command(v7Stop));
        m_until = stops ? 0 : m_until;
        if (heard(v7Command(v7Start)) || (heard(v7Command(v7KeepAlive)) && second() < m_until))
            m_until = second() + 30;
        return stops ? arrayOf({0x0C, 0x80}) : QByteArray();
    }

    QByteArray frameFor(const Moment& moment) override
    {
        const std::array data = moment.hasFinger ? std::array{5,
                                                              qRound(127 * moment.point),
                                                              6,
                                                              moment.pulse,
                                                              moment.spo2,
                                                              moment.piHundredths & 0xFF,
                                                              moment.piHundredths >> 8}
                                                 : std::array{0x80, 0x40, 0x10, 0xFF, 0x7F, 0xFF, 0xFF};
        QByteArray frame;
        int carrier = 0x80;
        for (const int value : data) {
            carrier |= (value >> 7) << frame.size();
            frame += static_cast<char>(value | 0x80);
        }
        return second() < m_until ? arrayOf({v7Live, carrier}) + frame : QByteArray();
    }

    double m_until = 0;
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
