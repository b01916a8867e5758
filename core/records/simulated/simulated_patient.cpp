#include "core/records/simulated/simulated_patient.h"

#include "core/base/sequence.h"
#include "core/records/sessions/class_profiles.h"

#include <cmath>

namespace nico {

SimulatedPatient::SimulatedPatient(Level level, Seed seed) : m_random(seed)
{
    for (const Vital vital : valuesOf<Vital>()) {
        // Pi is drawn on a log scale.
        const Profile profile = contains(profiledVitals, vital) ? publishedProfile(vital, level)
                                : vital == Vital::Pi            ? Profile{1.0, 0.7}
                                                                : Profile{24, 9};
        m_courses[vital] = {m_random.normal(profile.mean, profile.sd * std::sqrt(0.8)), profile.sd * std::sqrt(0.2),
                            m_random.normal()};
    }
    const double systolic = std::clamp(m_random.normal(122, 13), 92.0, 200.0);
    m_pressure = {static_cast<int>(systolic),
                  static_cast<int>(0.55 * systolic + std::clamp(m_random.normal(11, 6), -5.0, 27.0))};
}

VitalValues SimulatedPatient::nextSecond()
{
    constexpr double memory = 0.95;
    constexpr PerValue<Vital, std::pair<double, double>> ranges{{{{70, 100}, {40, 200}, {4, 70}, {0.1, 20}, {1, 100}}}};
    VitalValues values;
    for (const Vital vital : valuesOf<Vital>()) {
        Course& course = m_courses[vital];
        course.drift = m_random.normal(memory * course.drift, std::sqrt(1 - memory * memory));
        const double value = course.centre + course.spread * course.drift;
        values[vital] = std::clamp(vital == Vital::Pi ? std::round(10 * std::exp(value)) / 10 : std::round(value),
                                   ranges[vital].first, ranges[vital].second);
    }
    return values;
}

int SimulatedPatient::usualPulse() const
{
    return static_cast<int>(m_courses[Vital::Pulse].centre);
}

} // namespace nico
