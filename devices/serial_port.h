#pragma once

#include "devices/transport.h"

#include <QString>

#include <vector>

namespace nico {

struct PortEntry {
    QString name;
    QString description;
};

/// USB ports first.
std::vector<PortEntry> serialPorts();

/// 8 data bits, no parity, 1 stop bit and no flow control, with stale input dropped. A failure names its remedy.
std::unique_ptr<Transport> openSerialPort(const QString& name, int baud);

} // namespace nico
