#pragma once

#include "core/numeric/learn/dataset.h"

namespace nico {

/// One row for each session, in the order of `groupsOf(rows.session)`: each number's mean and log SD, and each
/// category's first value. Nothing is learned, so a session's summary depends on its own rows alone.
Dataset summariseSessions(const Dataset& rows);

/// The features of such a summary.
std::vector<Feature> summaryFeatures(const std::vector<Feature>& features);

} // namespace nico
