#pragma once

#include "devices/driver.h"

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

Driver masimoAsciiDriver();
Driver verovalBpm25Driver();

} // namespace nico
