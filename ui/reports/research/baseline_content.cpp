#include "ui/reports/research/baseline_content.h"

#include "core/base/text/text.h"
#include "ui/reports/research/number_formats.h"

namespace nico {
namespace {

QString testOf(const Baseline& baseline)
{
    if (baseline.isExact)
        return u"Fisher"_s;
    const QString ofMeans = baseline.values.size() == 2 ? u"t"_s : u"F"_s;
    return u"%1 = %2"_s.arg(baseline.isCounted() ? u"χ²"_s : ofMeans, formatNumber(baseline.test.statistic, 2));
}

/// Enough for two digits of the spread.
int decimalsFor(const Samples& values)
{
    double spread = 0;
    for (const auto& group : values)
        spread = std::fmax(spread, summarise(group).sd);
    return spread > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(spread))), 1, 4) : 1;
}

void addCounts(Grid& grid, const Baseline& baseline)
{
    for (int value = 0; value < baseline.counts.rows(); ++value) {
        QStringList& cells = grid.rows.emplace_back(QStringList{u"· "_s + baseline.countedValues[value]});
        for (int k = 0; k < baseline.counts.columns(); ++k) {
            const double count = baseline.counts(value, k),
                         all = summarise(baseline.counts.column(k)).mean * baseline.counts.rows();
            cells << u"%1 (%2)"_s.arg(formatNumber(count), formatPercent(count / all));
        }
    }
}

} // namespace

Blocks baselineBlocks(const BaselineTable& table, const QStringList& groups, bool withTests)
{
    Grid grid{{tr("Characteristic")}};
    for (int k = 0; k < groups.size(); ++k)
        grid.header << u"%1 (%2)"_s.arg(groups[k], formatNumber(table.people[k]));
    grid.header << tr("Missing") << tr("Std. difference");
    if (withTests)
        grid.header << tr("Statistic") << u"p"_s;
    for (const Baseline& baseline : table.features) {
        const int decimals = decimalsFor(baseline.values);
        QStringList cells{baseline.name}, medians{u"· "_s + tr("median (quartiles)")};
        if (baseline.isCounted())
            cells << QStringList(groups.size());
        for (const auto& values : baseline.isCounted() ? Samples() : baseline.values) {
            const Summary summary = summarise(values);
            cells << u"%1 ± %2"_s.arg(formatNumber(summary.mean, decimals), formatNumber(summary.sd, decimals));
            medians << formatWithInterval(quantile(values, 0.5), {quantile(values, 0.25), quantile(values, 0.75)},
                                          decimals);
        }
        cells << formatNumber(baseline.missing) << formatNumber(baseline.difference, 2);
        if (withTests)
            cells << testOf(baseline) << formatPValue(baseline.test.p);
        grid.rows.push_back(cells);
        if (baseline.isCounted())
            addCounts(grid, baseline);
        else
            grid.rows.push_back(medians);
    }
    QString caption = tr("Mean ± SD and median, or count and share. Each person counts once. A standardised difference "
                         "above 0.1 is commonly read as an imbalance; with several groups it is the largest.");
    if (withTests)
        caption +=
            u' ' + tr("Welch's t-test, or analysis of variance for more than two groups; Pearson's χ², or Fisher's "
                      "exact test where an expected count is under 5. P-values are not adjusted for their number.");
    return {Paragraph{caption, Tone::Muted}, grid};
}

} // namespace nico
