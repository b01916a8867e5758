#pragma once

#include "core/study/run/study.h"

namespace nico {

/// Evaluates every combination on all cores. The numbers depend on the seed, and not on the threads.
StudyResult runStudy(std::shared_ptr<const Cohort> cohort, const StudyPlan& plan, const Progress& progress = {});

inline constexpr int noFold = -1;

/// The model that the run tested on `fold`, or with `noFold` one fitted on all rows.
Pipeline refit(const StudyResult& result, const Evaluation& evaluation, int fold, const Progress& progress = {});

/// The same, calibrated on the run's predictions for rows outside `fold`.
Pipeline refitCalibrated(const StudyResult& result, const Evaluation& evaluation, int fold, Calibrate calibrate,
                         const Progress& progress = {});

/// The cohort's rows that `fold` tests, and those that its model learned from.
std::vector<int> testedRows(const StudyResult& result, int fold);
std::vector<int> trainingRows(const StudyResult& result, int fold);

} // namespace nico
