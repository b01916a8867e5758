#pragma once

#include "devices/device.h"

namespace nico {

/// A clinic's monitor holds many patients' readings, and its clock may be wrong. So its memory is read before the
/// measurement and after it, and only what is new can be offered.
class CuffReader {
public:
    explicit CuffReader(Device device) : m_device(std::move(device)) {}

    /// Both throw if the monitor is silent, which is never taken to mean that its memory is empty.
    void noteMemory(const Progress& progress = {});
    /// What was stored since `noteMemory`, for the user to confirm.
    [[nodiscard]] std::vector<CuffReading> newReadings(const Progress& progress = {}) const;

private:
    [[nodiscard]] std::vector<CuffReading> download(const Progress& progress) const;

    Device m_device;
    std::optional<std::vector<CuffReading>> m_before;
};

} // namespace nico
