#include "ui/reports/research/backtest_content.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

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

Plot forecastPlot(ForecastMethod method, const BacktestSplit& split, const std::vector<int>& days, bool hasDates)
{
    const QColor colour = theme::seriesColour(static_cast<int>(method));
    const auto pointsOf = [](const CountSeries& entries) {
        QList<QPointF> points;
        for (const DayCount& entry : entries)
            points << QPointF(entry.day, entry.count);
        return points;
    };
    QList<QPointF> middle, lower, upper;
    for (const DayForecast& day : forecastDays(method, split.train, days)) {
        middle << QPointF(day.day, day.forecast);
        lower << QPointF(day.day, day.low);
        upper << QPointF(day.day, day.high);
    }
    Plot plot{titleOf(method),
              hasDates ? Axis{.firstDay = dateOf(0)} : Axis{tr("Day")},
              {tr("Count")},
              {{Series::Style::Area, faded(colour, 0.2), areaBetween(lower, upper), tr("95% band")},
               {Series::Style::Line, colour, middle, tr("Forecast")},
               {Series::Style::Points, theme::mutedInk, pointsOf(split.train), tr("Learned from"), 5}}};
    if (!split.test.empty())
        plot.series.push_back({Series::Style::Points, theme::ink, pointsOf(split.test), tr("Held out"), 5});
    return plot;
}

} // namespace

Document backtestReport(const DiarySet& set, const BacktestPlan& plan, const std::vector<MethodScore>& scores)
{
    Grid grid{{tr("Method"), tr("MAE"), tr("Its SD"), tr("Standardised MAE"), tr("Band covers"), tr("Interval score"),
               tr("t"), tr("Against the mean")}};
    for (const MethodScore& score : scores)
        grid.rows.push_back(
            {titleOf(score.method), formatNumber(summarise(score.errors).mean, 3),
             formatNumber(summarise(score.errors).sd, 3), formatNumber(summarise(score.standardisedErrors).mean, 3),
             formatPercent(score.coverage, 1), formatNumber(score.intervalScore, 2),
             formatNumber(score.againstMean.statistic, 2),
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

Blocks personForecastBlocks(const DiarySet& set, const QString& person, const BacktestPlan& plan, int daysAhead)
{
    const int position = indexOf(set.people, person);
    if (position < 0)
        fail(ErrorKind::BadInput, tr("There is no diary of \"%1\".").arg(person));
    const CountSeries& diary = set.diaries[position];
    const auto splits =
        daysAhead > 0 ? std::vector<BacktestSplit>{{.train = diary}} : rollingOriginSplits({diary}, plan);
    const Heading heading{tr("The diary of %1").arg(person)};
    if (splits.empty())
        return {heading, Paragraph{tr("This diary is too short to be tested."), Tone::Note}};
    const BacktestSplit& split = splits.front();
    const int last = split.train.back().day;
    const auto days = daysFrom(last + 1, daysAhead > 0 ? daysAhead : split.test.back().day - last);
    Figures figures{.columns = plan.methods.size() > 1 ? 2 : 1, .height = 260};
    for (const ForecastMethod method : plan.methods)
        figures.figures.emplace_back(forecastPlot(method, split, days, set.hasDates));
    return {heading, figures};
}

} // namespace nico
