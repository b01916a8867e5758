#include "core/records/sessions/recording.h"

#include "core/base/sequence.h"

namespace nico {

SessionWave SessionWave::joined(std::span<const WavePart> parts)
{
    SessionWave wave;
    for (const WavePart& part : parts)
        wave.points.insert(wave.points.end(), part.points.begin(), part.points.end());
    // When the first part began is not known, so it does not count.
    if (parts.size() > 1)
        wave.rate = (sizeOf(wave.points) - sizeOf(parts.front().points)) /
                    (parts.back().untilSecond - parts.front().untilSecond);
    return wave;
}

std::optional<PulseMeasures> SessionWave::measure() const
{
    if (rate < slowestWaveRate || rate > fastestWaveRate)
        return std::nullopt;
    return measurePulse(points, rate);
}

} // namespace nico
