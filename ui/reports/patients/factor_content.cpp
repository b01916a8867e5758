#include "ui/reports/patients/factor_content.h"

#include "core/base/sequence.h"
#include "core/base/text/text.h"

namespace nico {

Block factorBlock(std::vector<Factor> factors, const QString& title, bool asChart)
{
    constexpr int maxShown = 8;
    factors.resize(std::min(sizeOf(factors), maxShown));
    Grid grid{{tr("Question"), tr("Answer"), tr("Percentage points")}, {}, 2};
    Plot plot{title, {tr("Percentage points")}};
    QList<QPointF> higher, lower;
    for (int i = 0; i < sizeOf(factors); ++i) {
        const Factor& factor = factors[i];
        grid.rows.push_back({factor.question, factor.answer,
                             (factor.change > 0 ? u"+"_s : QString()) + formatNumber(100 * factor.change, 1)});
        plot.y.categories.prepend(u"%1: %2"_s.arg(factor.question, factor.answer));
        (factor.change > 0 ? higher : lower) << QPointF(sizeOf(factors) - 1 - i, 100 * factor.change);
    }
    for (const auto& [bars, colour, name] : {std::tuple(higher, 0, tr("Higher")), {lower, 1, tr("Lower")}})
        if (!bars.isEmpty())
            plot.series.push_back(
                {Series::Style::Area, theme::seriesColour(colour), transposed(barOutline(bars, 0.6)), name});
    return asChart ? Block(Figures{{plot}, 1, 100 + 22 * sizeOf(factors)}) : grid;
}

} // namespace nico
