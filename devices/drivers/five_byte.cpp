// The oldest Contec CMS50 and BerryMed stream the same five bytes unprompted, with different flags and no checksum.
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"
#include "devices/drivers/wave_simulator.h"

namespace nico {
namespace {

struct FiveByteVariant {
    int rate;
    int maxPleth;
    /// In the first byte.
    int sensorOffBits;
    bool zeroPlethIsMissing = false;
};
constexpr FiveByteVariant contecVariant{.rate = 60, .maxPleth = 127, .sensorOffBits = 0x10};
constexpr FiveByteVariant berryMedVariant{
    .rate = 100, .maxPleth = 100, .sensorOffBits = 0x30, .zeroPlethIsMissing = true};

// Bits of the third byte, whose low four are the pulse bar.
constexpr int fiveByteNoFinger = 0x10, fiveByteSearching = 0x20, fiveByteHighPulse = 0x40;

template <FiveByteVariant variant>
class FiveByteDecoder : public FramedDecoder {
public:
    FiveByteDecoder() : FramedDecoder({.framesToSync = 4, .hasChecksum = false}) {}

private:
    [[nodiscard]] int frameLength(Bytes bytes) const override { return lengthBySyncBit(bytes, 5, SyncBit::Set); }

    std::optional<Reading> readFrame(Bytes frame) override
    {
        constexpr int noPulse = 255;
        const int pleth = frame[1], flags = frame[2], spo2 = frame[4];
        const int pulse = frame[3] | (flags & fiveByteHighPulse ? topBit : 0);
        const bool isOff = (frame[0] & variant.sensorOffBits) || (flags & fiveByteNoFinger);
        const bool hasPleth = !isOff && pleth <= variant.maxPleth && (pleth > 0 || !variant.zeroPlethIsMissing);
        addToWave(hasPleth ? 1.0 * pleth / variant.maxPleth : missingValue);
        return readingOf(worstSignal({.sensorOff = isOff, .searching = (flags & fiveByteSearching) != 0}), spo2,
                         pulse == noPulse ? 0 : pulse);
    }
};

template <FiveByteVariant variant>
class FiveByteSimulator : public WaveSimulator {
public:
    explicit FiveByteSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, variant.rate) {}

private:
    QByteArray frameFor(const Tick& tick) override
    {
        constexpr int signalStrength = 5, pulseBar = 6;
        if (!tick.hasFinger)
            return byteArray(
                {topBit | contecVariant.sensorOffBits, 0, fiveByteNoFinger | fiveByteHighPulse, 0x7F, 0x7F});
        return byteArray({topBit | signalStrength, qRound(variant.maxPleth * tick.pleth),
                          pulseBar | (tick.pulse & topBit ? fiveByteHighPulse : 0), tick.pulse & lowSevenBits,
                          tick.spo2});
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
            .waveRate = contecVariant.rate,
            .silenceAdvice = tr("Switch it on, put a finger in, and use the cable that came with it."),
            .simulate = makeSimulator<FiveByteSimulator<contecVariant>>,
            .makeDecoder = makeDecoder<FiveByteDecoder<contecVariant>>};
}

Driver berryMedDriver()
{
    return {.id = u"berrymed"_s,
            .name = u"BerryMed"_s,
            .kind = DeviceKind::Oximeter,
            .baud = unknownBaud,
            .waveRate = berryMedVariant.rate,
            .silenceAdvice = tr("Put a finger in, and set the speed that its manual gives."),
            .simulate = makeSimulator<FiveByteSimulator<berryMedVariant>>,
            .makeDecoder = makeDecoder<FiveByteDecoder<berryMedVariant>>};
}

} // namespace nico
