#pragma once

#include "devices/device.h"

#include <QElapsedTimer>

#include <mutex>

namespace nico {

/// The latest bytes to and from devices, kept in memory for a bug report. Any thread may use it.
class WireTrace : public std::enable_shared_from_this<WireTrace> {
public:
    WireTrace() { m_clock.start(); }

    /// The same device, with all its traffic logged here.
    Device watch(Device device);
    void log(const QByteArray& line);
    /// A line for each event: its second, and ">" or "<" with the bytes in hex, or "#" with a remark.
    [[nodiscard]] QByteArray text() const;

private:
    mutable std::mutex m_mutex;
    QElapsedTimer m_clock;
    QByteArray m_text;
};

} // namespace nico
