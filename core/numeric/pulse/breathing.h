#pragma once

#include "core/numeric/pulse/beats.h"

namespace nico {

/// The seconds between breaths, from how breathing moves the beats' peaks, troughs, sizes and spacing.
/// Empty unless these agree on one rhythm. `beats` are the valid ones, in order.
std::vector<double> breathIntervals(const std::vector<Beat>& beats);

} // namespace nico
