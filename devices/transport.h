#pragma once

#include <QByteArray>

#include <chrono>
#include <functional>
#include <memory>

namespace nico {

/// An open line to a device. Both calls throw `ErrorKind::NoDevice` once it is lost.
class Transport {
public:
    virtual ~Transport() = default;
    /// Whatever has arrived, as soon as something has; empty after `patience`.
    virtual QByteArray read(std::chrono::milliseconds patience) = 0;
    virtual void write(const QByteArray& bytes) = 0;
};

/// Opens the line, and can be called again after it was lost.
using Connect = std::function<std::unique_ptr<Transport>()>;

} // namespace nico
