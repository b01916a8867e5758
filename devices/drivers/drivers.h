#pragma once

#include "devices/drivers/driver.h"

namespace nico {

template <class Kind>
std::unique_ptr<Simulator> makeSimulator(const SimulatedPatient& patient)
{
    return std::make_unique<Kind>(patient);
}

template <class Kind>
std::unique_ptr<OximeterDecoder> makeDecoder()
{
    return std::make_unique<Kind>();
}

inline constexpr UsbId cp210xBridge{0x10c4, 0xea60};

/// What a device's status bits say.
struct SignalFlags {
    bool sensorOff = false;
    bool searching = false;
    bool poor = false;
};
Signal worstSignal(SignalFlags flags);

/// From the bits of Masimo's EXC field.
Signal masimoSignal(unsigned bits);

Driver masimoAsciiDriver();
Driver contecDriver();
Driver contecHidDriver();
Driver contecV7Driver();
Driver contecLegacyDriver();
Driver berryMedDriver();
std::array<Driver, 3> noninBinaryDrivers();
Driver noninTextDriver();
Driver verovalBpm25Driver();
Driver verovalDuoDriver();
std::array<Driver, 2> aAndDDrivers();
std::array<Driver, 2> beurerDrivers();
std::array<Driver, 2> omronDrivers();

} // namespace nico
