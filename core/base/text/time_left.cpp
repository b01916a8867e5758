#include "core/base/text/time_left.h"

#include "core/base/text/text.h"

#include <cmath>

namespace nico {

QString describeTimeLeft(double share, double seconds)
{
    constexpr double step = 5;
    const double left = share > 0 ? seconds * (1 - share) / share : 0;
    if (seconds < 2 || left < step)
        return {};
    return left < 90 ? tr("About %1 s left").arg(formatNumber(step * std::ceil(left / step)))
                     : tr("About %1 min left").arg(formatNumber(left / 60));
}

} // namespace nico
