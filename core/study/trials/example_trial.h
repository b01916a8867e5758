#pragma once

#include "core/study/data/source.h"
#include "core/study/trials/trial_plan.h"

namespace nico {

/// A SIMULATED trial of two arms with some people lost. Its effect is made up, and says nothing of any treatment.
Source exampleTrial();
TrialPlan examplePlan();

} // namespace nico
