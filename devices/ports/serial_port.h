#pragma once

#include "devices/ports/transport.h"

namespace nico {

/// USB ports first.
std::vector<PortEntry> serialPorts();

/// 8 data bits, 1 stop bit and no flow control, with stale input dropped. A failure names its remedy.
std::unique_ptr<Transport> openSerialPort(const QString& name, int baud, bool oddParity = false);

} // namespace nico
