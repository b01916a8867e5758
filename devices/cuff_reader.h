#pragma once

#include "devices/device.h"

namespace nico {

/// A clinic's monitor holds many patients' readings, and its clock may be wrong. So its memory is read before the
/// measurement and after it, and only what is new can be offered. One that sends its results unprompted is listened to
/// in between.
class CuffReader {
public:
    explicit CuffReader(Device device) : m_device(std::move(device)) {}

    /// Both throw if the monitor is silent, which is never taken to mean that its memory is empty.
    /// Returns how many readings it holds.
    int readBaseline(const Progress& progress = {});
    /// What was stored since `readBaseline`, for the user to confirm. Throws if all of that is impossible.
    [[nodiscard]] std::vector<CuffReading> newReadings(const Progress& progress = {});

private:
    [[nodiscard]] std::vector<CuffReading> downloadUntrusted(const Progress& progress) const;
    [[nodiscard]] std::vector<CuffReading> download(const Progress& progress) const;

    std::vector<CuffReading> listen(const Progress& progress);

    Device m_device;
    std::unique_ptr<Transport> m_line;
    QByteArray m_received;
    std::optional<std::vector<CuffReading>> m_baseline;
};

} // namespace nico
