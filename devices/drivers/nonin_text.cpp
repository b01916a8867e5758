// Nonin's tabletop models print "SPO2=XXX HR=YYY" once a second.
#include "core/base/text/text.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/line_decoder.h"
#include "devices/drivers/wave_simulator.h"

#include <QRegularExpression>

namespace nico {
namespace {

class NoninTextDecoder : public LineDecoder {
    std::optional<Reading> readLine(const QByteArray& line) override
    {
        // Each field has three places, so a line that lost its end cannot pass for a lower number.
        static const QRegularExpression pattern(uR"(SPO2=([ \d]{2}\d|---) HR=([ \d]{2}\d|---)( F)? ?\*? *$)"_s);
        const auto match = pattern.match(QString::fromLatin1(line));
        return match.hasMatch()
                   ? std::optional(readingOf(Signal::Good, match.captured(1).toInt(), match.captured(2).toInt()))
                   : std::nullopt;
    }
};

class NoninTextSimulator : public WaveSimulator {
public:
    explicit NoninTextSimulator(const SimulatedPatient& patient) : WaveSimulator(patient, 1) {}

private:
    QByteArray frameFor(const Tick& tick) override
    {
        return tick.hasFinger ? QString::asprintf("SPO2=%3d HR=%3d\r\n", tick.spo2, tick.pulse).toLatin1()
                              : "SPO2=--- HR=---\r\n";
    }
};

} // namespace

Driver noninTextDriver()
{
    return {.id = u"nonin-text"_s,
            .name = u"Nonin 7500FO, Avant 9600, Avant 4000"_s,
            .kind = DeviceKind::Oximeter,
            .baud = 9600,
            .silenceAdvice = tr("Check that it is on, and that its real-time output is."),
            .simulate = makeSimulator<NoninTextSimulator>,
            .makeDecoder = makeDecoder<NoninTextDecoder>};
}

} // namespace nico
