#pragma once

#include "core/numeric/pulse/filters.h"

namespace nico {

struct Beat {
    /// Of the steepest rise, in seconds.
    double time;
    double peak;
    double trough;
    /// Seconds since the beat before; missing after a gap.
    double interval;
    /// It has the shape of the wave's average beat.
    bool isClean = false;

    [[nodiscard]] double size() const { return peak - trough; }
};

/// A missing point is a gap, which no interval crosses. `rate` is in points a second.
std::vector<Beat> findBeats(const Wave& wave, double rate);

} // namespace nico
