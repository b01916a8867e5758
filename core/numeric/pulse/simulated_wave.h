#pragma once

#include "core/numeric/random.h"

namespace nico {

/// A SIMULATED pulse wave, whose level, size and beat spacing follow the breath.
class SimulatedWave {
public:
    SimulatedWave(double rate, Seed seed) : m_rate(rate), m_random(seed) {}

    /// The next point, between 0 and 1, at this pulse and breathing rate a minute.
    double next(double pulse, double breaths);

private:
    double m_rate;
    Random m_random;
    double m_beatPhase = 0;
    double m_breathPhase = 0;
    double m_pace = 1;
};

} // namespace nico
