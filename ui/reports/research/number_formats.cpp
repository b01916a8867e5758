#include "ui/reports/research/number_formats.h"

#include "core/base/text/text.h"

namespace nico {

QString formatPValue(double p)
{
    return p < 0.001 ? u'<' + formatNumber(0.001, 3) : formatNumber(p, 3);
}

QString formatInterval(Interval interval, int decimals)
{
    return std::isnan(interval.low)
               ? formatNumber(missingValue)
               : tr("%1 to %2").arg(formatNumber(interval.low, decimals), formatNumber(interval.high, decimals));
}

QString formatWithInterval(double value, Interval interval, int decimals)
{
    return std::isnan(value + interval.low)
               ? formatNumber(value, decimals)
               : u"%1 (%2)"_s.arg(formatNumber(value, decimals), formatInterval(interval, decimals));
}

} // namespace nico
