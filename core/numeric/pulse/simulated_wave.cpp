#include "core/numeric/pulse/simulated_wave.h"

#include <cmath>
#include <numbers>

namespace nico {

double SimulatedWave::next(double pulse, double breaths)
{
    m_breathPhase += breaths / 60 / m_rate;
    const double breath = std::sin(2 * std::numbers::pi * m_breathPhase);
    m_beatPhase += m_pace * (1 + 0.04 * breath) * pulse / 60 / m_rate;
    if (m_beatPhase >= 1) {
        m_beatPhase -= 1;
        m_pace = m_random.normal(1, 0.015);
    }
    const auto hump = [&](double centre, double width) {
        return std::exp(-0.5 * std::pow((m_beatPhase - centre) / width, 2));
    };
    return std::clamp(0.15 + 0.04 * breath + 0.6 * (1 - 0.08 * breath) * (hump(0.25, 0.08) + 0.45 * hump(0.5, 0.15)) +
                          m_random.normal(0, 0.004),
                      0.0, 1.0);
}

} // namespace nico
