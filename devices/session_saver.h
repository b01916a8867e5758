#pragma once

#include "core/store/rows/waves.h"

namespace nico {

struct Session;

/// Brings the store up to date with a session that is being recorded. What cannot be written yet is kept, and goes
/// with the next save.
class SessionSaver {
public:
    explicit SessionSaver(Clinic& clinic) : m_clinic(clinic) {}

    /// The next points of the wave, of which the last came at that second of the session.
    void addWave(Wave points, double untilSecond);

    /// Writes all that is new, or nothing. Gives the session its id, if it has none. Returns why it could not, or
    /// else nothing.
    [[nodiscard]] QString save(Session& session, bool hasEnded);

private:
    Clinic& m_clinic;
    size_t m_savedSamples = 0;
    std::vector<std::pair<Wave, double>> m_waveParts;
};

} // namespace nico
