#pragma once

#include <QString>

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

namespace nico {

struct UsbId {
    int vendor = 0;
    int product = 0;

    bool operator==(const UsbId&) const = default;
};

struct PortEntry {
    QString name;
    QString description;
    UsbId usb;
    bool isHid = false;

    bool operator==(const PortEntry&) const = default;
};

/// In place of a baud rate: one that the user must give, and one that is left as the port has it.
inline constexpr int unknownBaud = 0, portsOwnBaud = -1;

/// An open line to a device. Both calls throw `ErrorKind::NoDevice` once it is lost.
class Transport {
public:
    virtual ~Transport() = default;
    /// Whatever has arrived, as soon as something has; empty after `timeout`.
    virtual QByteArray read(std::chrono::milliseconds timeout) = 0;
    virtual void write(const QByteArray& bytes) = 0;
};

/// Otherwise throws that the connection to the port was lost.
void requireConnected(bool isConnected, const QString& port);

/// Opens the line, and can be called again after it was lost.
using Connect = std::function<std::unique_ptr<Transport>()>;

} // namespace nico
