#pragma once

#include "core/study/trials/trial.h"
#include "ui/document/document.h"

namespace nico {

/// The main result in a few plain sentences.
QString verdictOn(const TrialResult& trial);

/// That result with its pictures first; then the effects, the flow, the arms at baseline and the methods.
Document trialReport(const TrialResult& trial);

} // namespace nico
