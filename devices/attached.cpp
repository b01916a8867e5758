#include "devices/attached.h"

#include "core/base/text/text.h"
#include "devices/ports/hid_port.h"
#include "devices/ports/serial_port.h"

namespace nico {

std::vector<PortEntry> attachedPorts()
{
    auto ports = hidPorts();
    std::erase_if(ports, [](const PortEntry& port) { return !likelyDriver(port); });
    std::ranges::copy(serialPorts(), std::back_inserter(ports));
    return ports;
}

const Driver* likelyDriver(const PortEntry& port)
{
    const auto drivers = knownDrivers();
    const auto match = std::ranges::find_if(drivers, [&](const Driver& driver) { return driver.fits(port); });
    if (match == drivers.end())
        return nullptr;
    const auto family =
        std::ranges::find_if(drivers, [&](const Driver& driver) { return driver.generations.contains(match->id); });
    return &*(family == drivers.end() ? match : family);
}

QString describePort(const PortEntry& port)
{
    const Driver* driver = likelyDriver(port);
    QString place = port.description.isEmpty() || port.description == port.name
                        ? port.name
                        : u"%1, %2"_s.arg(port.description, port.name);
    if (!driver)
        return place;
    // A family speaks for its generations. Otherwise several models may share the USB id.
    QStringList names;
    for (const Driver& candidate : knownDrivers())
        if (driver->generations.isEmpty() ? candidate.fits(port) : &candidate == driver)
            names << candidate.name;
    return tr("Perhaps the %1 (%2)").arg(names.join(tr(" or the ")), place);
}

} // namespace nico
