#pragma once

#include "core/study/study.h"

namespace nico {

/// Cross-validates every combination on all cores. The numbers depend on the seed, and not on the threads.
StudyResult runStudy(std::shared_ptr<const Cohort> cohort, const StudyPlan& plan, const Progress& progress = {});

inline constexpr int noFold = -1;

/// The model that the run tested on `fold`, or with `noFold` the same fitted on all rows. It is calibrated on the
/// run's predictions for its own training rows.
Pipeline refit(const StudyResult& result, const Evaluation& evaluation, int fold, Calibrate calibrate,
               const Progress& progress = {});

} // namespace nico
