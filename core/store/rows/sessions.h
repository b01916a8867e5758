#pragma once

#include "core/records/sessions/recording.h"
#include "core/store/store.h"

namespace nico {

/// With the samples that it has so far.
Id insertSession(Store& store, const Session& session);
void insertSamples(Store& store, Id session, std::span<const Sample> samples);
void markComplete(Store& store, Id session);

/// Throws if there is no such session.
Id selectPatientOfSession(Store& store, Id session);

void insertWave(Store& store, Id session, std::span<const WavePart> parts);
std::vector<WavePart> selectWave(Store& store, Id session);
void insertMeasures(Store& store, Id session, const PulseMeasures& measures);

} // namespace nico
