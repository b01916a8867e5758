#pragma once

#include "core/numeric/pulse/measures.h"
#include "core/store/clinic.h"

namespace nico {

/// A session's pulse wave, from 0 to 1 in the device's own scale.
struct SessionWave {
    Wave points;
    /// As measured against the computer's clock, since a device's own can be 2% off.
    double rate = 0;

    /// Empty if too little was stored to know the rate.
    [[nodiscard]] std::optional<PulseMeasures> measure() const;
};

/// The next points, of which the last came at that second of the session.
void appendWave(Clinic& clinic, Id session, const Wave& points, double untilSecond);
/// The wave and its measures, to a session of another clinic.
void copyWave(Clinic& from, Id session, Clinic& to, Id copy);
SessionWave loadWave(Clinic& clinic, Id session);
/// Derives the measures from all that was stored, and keeps them with the session.
void measureWave(Clinic& clinic, Id session);

} // namespace nico
