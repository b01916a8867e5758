#include "core/records/sessions/sampler.h"

#include "core/base/sequence.h"

namespace nico {

void Sampler::take(double time, const Reading& reading)
{
    if (time < 0 || time >= m_plannedSeconds)
        return;
    const int slot = static_cast<int>(time / m_step);
    extendTo(slot + 1);
    m_samples[slot].take(reading);
}

std::vector<Sample> Sampler::takeEnded(double time)
{
    return handOut(std::min(static_cast<int>(time / m_step), sizeOf(m_samples)));
}

std::vector<Sample> Sampler::takeRest(bool toPlannedEnd)
{
    if (toPlannedEnd)
        extendTo((m_plannedSeconds + m_step - 1) / m_step);
    return handOut(sizeOf(m_samples));
}

void Sampler::extendTo(int count)
{
    while (sizeOf(m_samples) < count)
        m_samples.push_back({{}, sizeOf(m_samples) * m_step});
}

std::vector<Sample> Sampler::handOut(int count)
{
    const int first = std::exchange(m_handedOut, std::max(count, m_handedOut));
    return {m_samples.begin() + first, m_samples.begin() + m_handedOut};
}

} // namespace nico
