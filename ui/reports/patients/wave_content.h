#pragma once

#include "core/records/sessions/recording.h"
#include "ui/document/document.h"

namespace nico {

/// With its unit.
QString labelOf(Measure measure);
QString formatMeasure(Measure measure, double value);

Facts measureFacts(const PulseMeasures& measures);
/// The derived values with their limits, and ten seconds of the wave. Nothing for a session without a wave.
Blocks waveBlocks(const SessionWave& wave, const std::optional<PulseMeasures>& stored);

} // namespace nico
