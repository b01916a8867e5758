#pragma once

#include "core/records/sessions/alerts.h"

#include <functional>
#include <span>

namespace nico {

/// The next points of a pulse wave, from 0 to 1 in the device's own scale.
struct WavePart {
    Wave points;
    /// The second of the session at which the last of them came.
    double untilSecond = 0;
};

struct SessionWave {
    Wave points;
    /// As measured against the computer's clock, since a device's own can be 2% off.
    double rate = 0;

    static SessionWave joined(std::span<const WavePart> parts);
    /// Empty if there is too little to know the rate.
    [[nodiscard]] std::optional<PulseMeasures> measure() const;
};

/// What is on file of a session that is being recorded.
struct SavedRecording {
    Id session = 0;
    SessionEntries entries;
    std::vector<Alert> alerts;
};

/// Takes the session so far, whose id is 0 at first, and the wave since the last call that succeeded. It keeps all
/// that is new, or throws and keeps nothing.
using RecordingSink = std::function<SavedRecording(const Session&, std::span<const WavePart>, bool hasEnded)>;

} // namespace nico
