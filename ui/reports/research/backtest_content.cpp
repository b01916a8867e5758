#include "ui/reports/research/backtest_content.h"

namespace nico {
namespace {

QString titleOf(ForecastMethod method)
{
    return PerValue<ForecastMethod, QString>{
        {tr("Default"), tr("Published GP"), tr("Training mean"), tr("Last week")}}[method];
}

QString describeDesign(const BacktestPlan& plan)
{
    const QString split =
        plan.trainingDays
            ? tr("Each person's first %1 days forecast the next %2.").arg(*plan.trainingDays).arg(plan.holdout)
            : tr("Each person's last %1 days are forecast from the days before them.").arg(plan.holdout);
    return plan.origins == 1 ? split
                             : tr("%1 This is done at up to %2 origins, a week apart.").arg(split).arg(plan.origins);
}

Plot errorCurves(const std::vector<MethodScore>& scores)
{
    Plot plot{.title = tr("Each person's error"),
              .x = {tr("People, from the smallest error (%)"), std::pair(0.0, 100.0)},
              .y = {tr("Mean absolute error")}};
    for (const MethodScore& score : scores) {
        Series curve{.style = score.errors.size() > 1 ? Series::Style::Line : Series::Style::Points,
                     .colour = theme::seriesColour(static_cast<int>(score.method)),
                     .name = titleOf(score.method)};
        for (const double error : sortedValues(score.errors))
            curve.points << QPointF(100 * (sizeOf(curve.points) + 0.5) / sizeOf(score.errors), error);
        plot.series.push_back(curve);
    }
    return plot;
}

} // namespace

Document backtestReport(const DiarySet& set, const BacktestPlan& plan, const std::vector<MethodScore>& scores)
{
    Grid grid{{tr("Method"), tr("MAE"), tr("Standardised MAE"), tr("Band covers"), tr("Interval score"), tr("t"),
               tr("Against the mean")}};
    for (const MethodScore& score : scores)
        grid.rows.push_back(
            {titleOf(score.method), formatNumber(summarise(score.errors).mean, 3),
             formatNumber(summarise(score.standardisedErrors).mean, 3), formatPercent(score.coverage, 1),
             formatNumber(score.intervalScore, 2), formatNumber(score.againstMean.statistic, 2),
             std::isnan(score.againstMean.p) ? formatNumber(missingValue) : formatP(score.againstMean.p)});
    Blocks blocks{Paragraph{tr("%1 Diaries long enough to test: %2 of %3.")
                                .arg(describeDesign(plan))
                                .arg(scores.front().errors.size())
                                .arg(set.people.size())},
                  grid,
                  Paragraph{tr("MAE is averaged within each person and then over people; standardised, it is in SDs of "
                               "the person's training days. The band should cover 95%. The interval score is its width "
                               "plus 40 times any miss, so lower is better. The paired t-test compares standardised "
                               "MAE with the training mean's; a negative t is better."),
                            Tone::Muted},
                  Figures{{errorCurves(scores)}, 1, 300}};
    for (const QString& note : set.notes)
        blocks << Paragraph{note, Tone::Muted};
    return {
        .title = tr("Backtest of diary forecasts"), .subject = set.name, .simulated = set.simulated, .blocks = blocks};
}

} // namespace nico
