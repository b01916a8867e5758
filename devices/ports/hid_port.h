#pragma once

#include "devices/ports/transport.h"

namespace nico {

std::vector<PortEntry> hidPorts();

/// A write is one report with its number first, and a read is one report. A failure names its remedy.
std::unique_ptr<Transport> openHidPort(const QString& path);

} // namespace nico
