#pragma once

#include "core/base/names.h"
#include "core/numeric/pulse/filters.h"

namespace nico {

enum class Measure { Quality, Pulse, Respiration, RespirationSd, BreathSd, Sdnn, Rmssd, Pnn50, LfHf };
template <>
inline constexpr auto namesOf<Measure> = nameList("quality", "pulse", "respiration_rate", "respiration_rate_sd",
                                                  "breath_interval_sd_ms", "sdnn_ms", "rmssd_ms", "pnn50", "lf_hf");

/// A value that the signal does not support is missing. The quality is the share of the time that valid beats cover.
using PulseMeasures = PerValue<Measure, double>;

inline constexpr double slowestWaveRate = 25, fastestWaveRate = 2000;

/// `rate` is in points a second, and a missing point is a gap.
PulseMeasures measurePulse(const Wave& wave, double rate);

} // namespace nico
