#pragma once

#include <QString>

namespace nico {

/// "About 3 min left", if the rest of the work goes as fast as the share that took these seconds. Empty while that
/// cannot be told yet, or the end is near.
QString describeTimeLeft(double share, double seconds);

} // namespace nico
