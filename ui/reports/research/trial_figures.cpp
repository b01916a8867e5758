#include "ui/reports/research/trial_figures.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "ui/reports/research/study_figures.h"

namespace nico {
namespace {

double lastTimeIn(const TrialResult& trial)
{
    double last = 0;
    for (const TrialArm& arm : trial.arms)
        if (!arm.curve.steps.empty())
            last = std::max(last, arm.curve.steps.back().time);
    return last > 0 ? last : 1;
}

QList<QPointF> staircase(const SurvivalCurve& curve, double SurvivalCurve::Step::*line)
{
    QList<QPointF> points{{0, 100}};
    for (const SurvivalCurve::Step& step : curve.steps) {
        const double level = points.back().y();
        points << QPointF(step.time, level) << QPointF(step.time, std::fmax(100 * (step.*line), 0));
    }
    return points;
}

QStringList followUpLines(const TrialArm& arm, const TrialResult& trial)
{
    QStringList lines;
    if (trial.hasOutcome())
        lines << tr("Lost to follow-up: %1").arg(formatNumber(arm.lost));
    if (trial.hasTimes())
        lines << tr("No time or no event known: %1").arg(formatNumber(arm.people - arm.curve.atRisk(0)));
    return lines;
}

QStringList analysisLines(const TrialArm& arm, const TrialResult& trial)
{
    QStringList lines;
    if (trial.hasOutcome())
        lines << tr("Analysed for abstinence: %1").arg(formatNumber(arm.counted(trial.plan.lostAreSmoking)));
    if (trial.hasTimes())
        lines << tr("Analysed for time to the event: %1").arg(formatNumber(arm.curve.atRisk(0)));
    return lines;
}

} // namespace

Plot abstinenceBars(const TrialResult& trial)
{
    QStringList names;
    std::vector<Series> bars;
    Series intervals{Series::Style::Line, theme::ink, {}, tr("95% interval"), 1.2};
    double highest = 10;
    for (const TrialArm& arm : trial.arms) {
        const int counted = arm.counted(trial.plan.lostAreSmoking);
        const double position = sizeOf(trial.arms) - 1 - sizeOf(names);
        const auto [low, high] = wilsonInterval(arm.abstinent, counted);
        bars.push_back({Series::Style::Area, faded(theme::seriesColour(sizeOf(names)), 0.6),
                        transposed(barOutline({{position, 100.0 * arm.abstinent / counted}}, 0.5))});
        addStroke(intervals, {100 * low, position}, {100 * high, position});
        highest = std::fmax(highest, 100 * high);
        names << trial.shown(arm.name);
    }
    Plot plot = rankedBars(tr("Abstinence by arm"), tr("Abstinent (%)"), names, {});
    plot.x.range = std::pair(0.0, 1.08 * highest);
    plot.series = bars;
    plot.series.push_back(intervals);
    return plot;
}

Plot survivalPlot(const TrialResult& trial)
{
    using Step = SurvivalCurve::Step;
    constexpr int mostWithBands = 4;
    Plot plot{tr("Kaplan–Meier curves, with 95% bands"),
              {trial.plan.time, std::pair(0.0, 1.02 * lastTimeIn(trial))},
              {tr("Without the event (%)"), std::pair(0.0, 100.5)}};
    if (sizeOf(trial.arms) > mostWithBands)
        plot.title = tr("Kaplan–Meier curves");
    for (int i = 0; i < sizeOf(trial.arms); ++i) {
        const SurvivalCurve& curve = trial.arms[i].curve;
        const QColor colour = theme::seriesColour(i);
        if (sizeOf(trial.arms) <= mostWithBands)
            plot.series.push_back({Series::Style::Area, faded(colour, 0.15),
                                   areaBetween(staircase(curve, &Step::low), staircase(curve, &Step::high))});
        plot.series.push_back(
            {Series::Style::Line, colour, staircase(curve, &Step::survival), trial.shown(trial.arms[i].name)});
        plot.series.push_back({Series::Style::Points, colour, {}, {}, 4});
        for (const Step& step : curve.steps)
            if (step.censored > 0)
                plot.series.back().points << QPointF(step.time, 100 * step.survival);
    }
    return plot;
}

Grid atRiskTable(const TrialResult& trial)
{
    const double last = lastTimeIn(trial), step = tickStep(1.02 * last);
    Grid grid{{tr("At risk at %1").arg(trial.plan.time)}};
    for (const TrialArm& arm : trial.arms)
        grid.rows.push_back({trial.shown(arm.name)});
    for (int tick = 0; tick * step <= last; ++tick) {
        grid.header << typedText(tick * step);
        for (int i = 0; i < sizeOf(trial.arms); ++i)
            grid.rows[i] << formatNumber(trial.arms[i].curve.atRisk(tick * step));
    }
    return grid;
}

Figures flowDiagram(const TrialResult& trial)
{
    constexpr double gap = 0.02;
    Diagram diagram{tr("From the data to the analysis")};
    diagram.boxes.push_back({{0.33, 0, 0.34, 0.08}, {tr("People in the data: %1").arg(formatNumber(trial.inData))}});
    diagram.boxes.push_back(
        {{0.62, 0.105, 0.38, 0.11},
         {tr("Left out by a filter: %1").arg(formatNumber(trial.inData - trial.allocated() - trial.withoutArm)),
          tr("With no arm: %1").arg(formatNumber(trial.withoutArm))}});
    diagram.boxes.push_back({{0.33, 0.24, 0.34, 0.08},
                             {(trial.plan.isRandomised ? tr("Randomised: %1") : tr("Compared, not randomised: %1"))
                                  .arg(formatNumber(trial.allocated()))}});
    diagram.arrows = {{{0.5, 0.08}, {0.5, 0.24}}, {{0.5, 0.16}, {0.62, 0.16}}};
    const double width = (1 + gap) / sizeOf(trial.arms) - gap;
    for (int i = 0; i < sizeOf(trial.arms); ++i) {
        const TrialArm& arm = trial.arms[i];
        const double left = i * (width + gap), middle = left + width / 2;
        diagram.boxes.push_back(
            {{left, 0.42, width, 0.13}, {u"%1: %2"_s.arg(trial.shown(arm.name), formatNumber(arm.people))}});
        diagram.boxes.push_back({{left, 0.61, width, 0.165}, followUpLines(arm, trial)});
        diagram.boxes.push_back({{left, 0.835, width, 0.165}, analysisLines(arm, trial)});
        diagram.arrows.push_back({{0.5, 0.32}, {0.5, 0.36}, {middle, 0.36}, {middle, 0.42}});
        diagram.arrows.push_back({{middle, 0.55}, {middle, 0.61}});
        diagram.arrows.push_back({{middle, 0.775}, {middle, 0.835}});
    }
    return {{diagram}, 1, 320 + 30 * sizeOf(trial.arms)};
}

} // namespace nico
