#pragma once

#include "devices/drivers/driver.h"

namespace nico {

/// Every serial port, and the HID devices that a driver knows.
std::vector<PortEntry> attachedPorts();

/// By USB id. A serial bridge is in many products, so there it is only a guess; null if there is none.
const Driver* likelyDriver(const PortEntry& port);
/// "Perhaps the Veroval BPM25 (USB-Serial Controller, /dev/ttyUSB0)".
QString describePort(const PortEntry& port);

} // namespace nico
