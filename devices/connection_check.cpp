#include "devices/connection_check.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "devices/cuff_reader.h"
#include "devices/oximeter_link.h"

namespace nico {
namespace {

QString checkOximeter(const Device& device, const Progress& progress)
{
    constexpr double timeoutSeconds = 8;
    std::optional<Reading> latest;
    OximeterLink link(device);
    while (link.time() < timeoutSeconds && !(latest && latest->isValid())) {
        progress.throwIfCancelled();
        for (const Reading& reading : link.listen().readings)
            latest = reading;
    }
    if (!latest || link.isRefused())
        fail(ErrorKind::DeviceData, link.describeSilence());
    const auto number = [&](Vital vital) { return formatNumber(latest->values[vital].value_or(missingValue)); };
    return tr("The %1 answers. %2.")
        .arg(device.driver->name, latest->isValid()
                                      ? tr("SpO₂ %1%, pulse %2").arg(number(Vital::Spo2), number(Vital::Pulse))
                                      : labelOf(latest->signal));
}

} // namespace

QString checkConnection(const Device& device, const Progress& progress)
{
    if (device.driver->kind == DeviceKind::Oximeter)
        return checkOximeter(identify(device, progress), progress);
    const int stored = CuffReader(device).readBaseline(progress);
    return device.driver->download
               ? tr("The %1 answers. Readings in its memory: %2.").arg(device.driver->name).arg(stored)
               : tr("The port opens. The %1 sends nothing until a measurement ends, so that is all that can be tested.")
                     .arg(device.driver->name);
}

} // namespace nico
