#pragma once

#include "core/base/text/text.h"
#include "core/records/service/settings.h"
#include "core/records/simulated/simulated_patient.h"
#include "devices/drivers/driver.h"

namespace nico {

/// The port of a simulated device.
inline const QString simulatedPort = u"simulated"_s;

/// For a driver that finds its own port.
inline const QString anyUsbPort = u"usb"_s;

struct DeviceAddress {
    const Driver* driver = nullptr;
    QString port;
    int baud = 0;

    /// "DRIVER:PORT" or "DRIVER:PORT@BAUD". Throws unless the driver is of this kind.
    static DeviceAddress parse(const QString& text, std::optional<DeviceKind> kind = {});
    [[nodiscard]] QString text() const;
};

struct Device {
    const Driver* driver = nullptr;
    Connect connect;
    /// How many of the device's seconds pass in a real one. Only simulators run faster than 1.
    double speed = 1;
    /// What to try in turn, if the driver stands for several.
    std::vector<Device> generations;
};

Device realDevice(const DeviceAddress& address, double speed = 1);

/// Whom the simulated devices of one recording measure: someone else each time, of that level if it is known.
SimulatedPatient simulatedPatientOf(std::optional<Level> level);

/// Simulated and real data never mix, so this throws for a simulated device in a real clinic, and the reverse.
/// A simulator plays someone of that level.
Device deviceFor(const ClinicInfo& clinic, const SimulatedPatient& person, const DeviceAddress& address,
                 double speed = 1);

} // namespace nico
