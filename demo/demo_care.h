#pragma once

#include "core/clinic/clinic.h"
#include "core/numeric/random.h"

namespace nico {

/// Gives a demo smoker a SIMULATED intake, and mostly a quit attempt with its visits, appointments and calls up to
/// today. About half quit at 4 weeks and a tenth at a year. One who keeps a diary has visits that agree with it.
void addDemoCare(Clinic& clinic, Id patient, Level level, Id clinician, Random& random);

} // namespace nico
