#pragma once

#include "core/study/run/setup.h"

namespace nico {

/// What the run shows, in a few plain sentences. Whatever voids the score comes before it.
QString verdictOn(const StudyRun& run);

/// Whether the verdict opens with such a thing: too few people, or a score that is too good.
bool isInDoubt(const StudyRun& run);

/// That the model qualifies for use on patients, or why it does not.
QString describeQualifying(const Qualification& qualification, const Cohort& cohort);

} // namespace nico
