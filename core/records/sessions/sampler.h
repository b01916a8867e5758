#pragma once

#include "core/records/sessions/session.h"

namespace nico {

/// Sorts timed readings into a session's samples. Times are seconds from the session's start, and never
/// go back.
class Sampler {
public:
    explicit Sampler(int plannedSeconds, int step = sampleSeconds) : m_plannedSeconds(plannedSeconds), m_step(step) {}

    void take(double time, const Reading& reading);

    /// The samples that have ended by `time` and were not handed out before. Those in which nothing arrived wait
    /// until something does, so that a session whose device is lost ends with the last thing received.
    std::vector<Sample> takeEnded(double time);
    /// All that is left: up to the planned end, or only up to the last reading.
    std::vector<Sample> takeRest(bool toPlannedEnd);

private:
    void extendTo(int count);
    std::vector<Sample> handOut(int count);

    int m_plannedSeconds;
    int m_step;
    std::vector<Sample> m_samples;
    int m_handedOut = 0;
};

} // namespace nico
