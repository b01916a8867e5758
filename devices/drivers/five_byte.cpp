// The oldest Contec CMS50 and BerryMed stream the same five bytes unasked, with different flags and no checksum.
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

namespace nico {
namespace {

struct FiveByteDialect {
    int rate;
    int waveTop;
    /// In the first byte.
    int sensorOffBits;
    bool zeroIsNoWave;
};
constexpr FiveByteDialect contecDialect{60, 127, 0x10, false}, berryMedDialect{100, 100, 0x30, true};

template <FiveByteDialect dialect>
class FiveByteDecoder : public FramedDecoder {
public:
    FiveByteDecoder() : FramedDecoder(4, false) {}

private:
    [[nodiscard]] int frameLength(Bytes bytes) const override { return lengthByTopBits(bytes, 5, true, false); }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        const bool isOff = (frame[0] & dialect.sensorOffBits) || (frame[2] & 0x10);
        const int pulse = frame[3] | (frame[2] & 0x40) << 1;
        const bool hasPoint = !isOff && frame[1] <= dialect.waveTop && (frame[1] > 0 || !dialect.zeroIsNoWave);
        addToWave(hasPoint ? 1.0 * frame[1] / dialect.waveTop : missingValue);
        return readingOf(isOff             ? Signal::SensorOff
                         : frame[2] & 0x20 ? Signal::Searching
                                           : Signal::Good,
                         frame[4], pulse == 255 ? 0 : pulse);
    }
};

template <FiveByteDialect dialect>
class FiveByteSimulator : public WaveSimulator {
public:
    explicit FiveByteSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, dialect.rate) {}

private:
    QByteArray frameFor(const Moment& moment) override
    {
        return moment.hasFinger ? arrayOf({0x85, qRound(dialect.waveTop * moment.point), 6 | (moment.pulse & 0x80) >> 1,
                                           moment.pulse & 0x7F, moment.spo2})
                                : arrayOf({0x90, 0, 0x50, 0x7F, 0x7F});
    }
};

} // namespace

Driver contecLegacyDriver()
{
    return {.id = u"contec-legacy"_s,
            .name = tr("Contec CMS50, 5-byte serial"),
            .kind = DeviceKind::Oximeter,
            .baud = 19200,
            .link = Link::SerialOddParity,
            .usb = cp210xBridge,
            .waveRate = contecDialect.rate,
            .silenceAdvice = tr("Switch it on, put a finger in, and use the cable that came with it."),
            .simulate = makeSimulator<FiveByteSimulator<contecDialect>>,
            .makeDecoder = makeDecoder<FiveByteDecoder<contecDialect>>};
}

Driver berryMedDriver()
{
    return {.id = u"berrymed"_s,
            .name = u"BerryMed"_s,
            .kind = DeviceKind::Oximeter,
            .baud = unknownBaud,
            .waveRate = berryMedDialect.rate,
            .silenceAdvice = tr("Put a finger in, and set the speed that its manual gives."),
            .simulate = makeSimulator<FiveByteSimulator<berryMedDialect>>,
            .makeDecoder = makeDecoder<FiveByteDecoder<berryMedDialect>>};
}

} // namespace nico
