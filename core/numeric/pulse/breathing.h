#pragma once

#include "core/numeric/pulse/beats.h"

namespace nico {

/// The seconds between breaths, from how breathing moves the beats' peaks, troughs, sizes and spacing.
/// Empty unless these agree on one rhythm, and it cannot be the alias of a faster one.
/// `beats` are the valid ones of the wave, in order.
std::vector<double> breathIntervals(const Wave& wave, double rate, const std::vector<Beat>& beats);

} // namespace nico
