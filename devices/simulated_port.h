#pragma once

#include "devices/drivers/driver.h"

namespace nico {

/// The simulator stays switched on from its first connection, however often the line is opened.
Connect simulatedLine(std::unique_ptr<Simulator> simulator, double speed);

} // namespace nico
