#pragma once

#include "core/study/run/study.h"

namespace nico {

/// Works out scores, intervals and the headline from the predictions, as again after the threshold has moved.
void scoreStudy(StudyResult& result, const Progress& progress = {});

/// Without resamples.
ScoreSheet scoreSheet(const Predictions& predictions, const Decision& decision);

} // namespace nico
