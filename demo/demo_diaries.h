#pragma once

#include "core/clinic/clinic.h"
#include "core/numeric/random.h"

namespace nico {

/// Gives a demo patient a SIMULATED diary of up to twelve weeks, and mostly a plan that was issued week by week.
void addDemoDiary(Clinic& clinic, Id patient, double dailyLevel, Random& random);

} // namespace nico
