#pragma once

#include "core/clinic/clinic.h"
#include "core/records/estimates/clinic_model.h"
#include "core/study/run/setup.h"

namespace nico {

/// Makes it the clinic's model for its study, in place of the one before, and stores what it estimates for everyone.
/// One that gives no outlook never takes the place of one that does.
Id putToUse(Clinic& clinic, const FittedModel& model, const Progress& progress = {});

/// What the clinic cannot check of a model from elsewhere; otherwise empty.
QString cautionOn(const ModelCard& card);

/// It stays on file with the estimates that it made.
void retireModel(Clinic& clinic, Id model);

/// With it the clinic remembers every model that it has tried. Null where no clinic is open.
TrialCounter trialCounterOf(const ClinicAccess& access);

} // namespace nico
