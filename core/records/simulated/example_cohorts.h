#pragma once

#include "core/numeric/seed.h"
#include "core/study/data/preset.h"
#include "core/study/data/source.h"

namespace nico {

/// A SIMULATED cohort in the shape of the preset's study, as CSV. Its effects are made up and say nothing of patients.
QByteArray exampleCsv(const Preset& preset, Seed seed = 1);
Source exampleSource(const Preset& preset);

} // namespace nico
