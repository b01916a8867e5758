#pragma once

#include "core/numeric/evaluate/bootstrap.h"

#include <QString>

namespace nico {

/// "0.012" or "<0.001", for a column that is headed p.
QString formatPValue(double p);
/// "0.60 to 0.65".
QString formatInterval(Interval interval, int decimals = 3);
/// "0.63 (0.60 to 0.65)"; a dash if the value is missing.
QString formatWithInterval(double value, Interval interval, int decimals = 2);

} // namespace nico
