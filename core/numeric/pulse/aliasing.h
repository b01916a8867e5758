#pragma once

#include "core/numeric/pulse/beats.h"

namespace nico {

/// Beats sample the breath, so at a pulse of 60 they move alike for 20, 40 and 80 breaths a minute. The wave's level
/// between the beats does not. This says whether the slow rhythm that the beats show is the breath itself.
/// `beats` are the valid ones, and `breathTimes` two or more of that rhythm, in seconds.
bool isTrueBreath(const Wave& wave, double rate, const std::vector<Beat>& beats, const Wave& breathTimes);

} // namespace nico
