#pragma once

#include "core/numeric/random.h"
#include "core/records/vitals.h"
#include "core/study/severity/level.h"

namespace nico {

/// SIMULATED vital signs. SpO2, pulse and respiration follow paper A's class means, with four fifths of its variance
/// between people and the rest as slow drift. Pi, PVi and blood pressure do not depend on the level.
class SimulatedPatient {
public:
    SimulatedPatient(Level level, Seed seed);

    /// All five values, rounded as an oximeter shows them.
    VitalValues nextSecond();
    [[nodiscard]] BloodPressure pressure() const { return m_pressure; }
    [[nodiscard]] int usualPulse() const;

private:
    struct Course {
        double centre;
        double spread;
        double drift;
    };

    Random m_random;
    PerValue<Vital, Course> m_courses;
    BloodPressure m_pressure;
};

} // namespace nico
