#pragma once

#include "devices/exports/device_export.h"

namespace nico {

/// A file's blood pressures beside a patient's sessions.
struct PressureMatch {
    /// Those that can take one, since they have none and are not voided; newest first.
    std::vector<Session> candidates;
    /// The first of them with a reading within half an hour; otherwise -1.
    int suggested = -1;
    /// The latest session with such a reading that has a pressure already; otherwise 0.
    Id alreadyHas = 0;
};

/// `sessions` are oldest first.
PressureMatch matchPressures(const DeviceExport& file, const std::vector<Session>& sessions);

/// The pressure nearest to that moment, if one is within half an hour.
std::optional<BloodPressure> pressureAt(const DeviceExport& file, const QDateTime& moment);

} // namespace nico
