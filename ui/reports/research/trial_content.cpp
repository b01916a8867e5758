#include "ui/reports/research/trial_content.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "ui/reports/research/baseline_content.h"
#include "ui/reports/research/number_formats.h"
#include "ui/reports/research/trial_figures.h"

namespace nico {
namespace {

QString formatEffect(const Effect& effect, int decimals = 2, double scale = 1)
{
    return formatWithInterval(scale * effect.estimate, {scale * effect.low, scale * effect.high}, decimals);
}

/// As Altman (1998) writes it, with no negative number.
QString formatNumberNeeded(const Effect& needed)
{
    const auto shown = [](double number) {
        const QString size = formatNumber(std::abs(number), 1);
        return number < 0 ? tr("%1 for harm").arg(size) : size;
    };
    if (std::isnan(needed.estimate))
        return formatNumber(missingValue);
    const QString upper =
        needed.low * needed.high < 0 ? tr("%1 to %2").arg(u"∞"_s, shown(needed.high)) : shown(needed.high);
    return u"%1 (%2)"_s.arg(shown(needed.estimate), tr("%1 to %2").arg(shown(needed.low), upper));
}

QString shareOf(int part, int whole)
{
    return tr("%1 of %2").arg(formatNumber(part), formatNumber(whole)) +
           u" (%1)"_s.arg(formatPercent(1.0 * part / whole, 1));
}

QString against(const ArmComparison& comparison, const TrialResult& trial)
{
    return tr("%1 against %2").arg(trial.shown(comparison.arm), trial.shown(trial.plan.control));
}

QString describeComparison(const TrialResult& trial, int index)
{
    const ArmComparison& comparison = trial.comparisons[index];
    const auto abstinentIn = [&](const TrialArm& arm) {
        return shareOf(arm.abstinent, arm.counted(trial.plan.lostAreSmoking));
    };
    const auto shown = [](const Effect& effect) {
        return std::isnan(effect.estimate) ? tr("beyond what these data can tell")
                                           : formatEstimate(effect.estimate, effect.low, effect.high);
    };
    QStringList sentences;
    if (trial.hasOutcome())
        sentences << tr("%1 were abstinent with %2, and %3 with %4. The risk ratio is %5.")
                         .arg(abstinentIn(trial.arms[index + 1]), trial.shown(comparison.arm),
                              abstinentIn(trial.arms.front()), trial.shown(trial.plan.control),
                              shown(comparison.main().riskRatio));
    if (const ArmEffects& effects = comparison.main();
        std::isnan(effects.riskRatio.estimate) && !std::isnan(effects.riskDifference.estimate))
        sentences << tr("The difference is %1 points.").arg(formatEffect(effects.riskDifference, 1, 100));
    if (trial.hasTimes())
        sentences << tr("The hazard ratio of %1 is %2.")
                         .arg(against(comparison, trial), shown(comparison.main().hazardRatio));
    if (comparison.main().proportionalHazardsP < 0.05)
        sentences << tr("That ratio changes over time (%1), so read it as an average.")
                         .arg(formatP(comparison.main().proportionalHazardsP));
    return sentences.join(u' ');
}

QString analysisName(const TrialResult& trial, bool isAdjusted, bool isOtherwiseLost = false)
{
    QString name = isAdjusted ? tr("Adjusted") : tr("Crude");
    if (!isOtherwiseLost)
        return name;
    return name + u", "_s + (trial.plan.lostAreSmoking ? tr("complete cases") : tr("the lost as smoking"));
}

Blocks abstinenceBlocks(const TrialResult& trial)
{
    Grid arms{{tr("Arm"), tr("People"), tr("Lost"), tr("Abstinent, the lost as smoking"), tr("95% interval"),
               tr("Complete cases")}};
    for (const TrialArm& arm : trial.arms) {
        const auto [low, high] = wilsonInterval(arm.abstinent, arm.people);
        arms.rows.push_back({trial.shown(arm.name), formatNumber(arm.people), formatNumber(arm.lost),
                             shareOf(arm.abstinent, arm.people),
                             tr("%1 to %2").arg(formatPercent(low, 1), formatPercent(high, 1)),
                             shareOf(arm.abstinent, arm.counted(false))});
    }
    Blocks blocks{Heading{tr("Abstinence")}, arms};
    for (const ArmComparison& comparison : trial.comparisons) {
        Grid grid{{against(comparison, trial)},
                  {{tr("Risk ratio")},
                   {tr("Risk difference (points)")},
                   {tr("Number needed to treat")},
                   {tr("Odds ratio")},
                   {tr("p of the risk ratio")},
                   {tr("Fisher's exact p")}}};
        const auto addColumn = [&](const QString& name, const ArmEffects& effects, double fisherP = missingValue) {
            grid.header << name;
            auto row = grid.rows.begin();
            for (const QString& cell :
                 {formatEffect(effects.riskRatio), formatEffect(effects.riskDifference, 1, 100),
                  formatNumberNeeded(effects.numberNeededToTreat()), formatEffect(effects.oddsRatio),
                  formatPValue(effects.riskRatio.p), formatPValue(fisherP)})
                *row++ << cell;
        };
        addColumn(analysisName(trial, false), comparison.crude, comparison.fisherP);
        if (comparison.adjusted)
            addColumn(analysisName(trial, true), *comparison.adjusted);
        if (comparison.otherwiseLost)
            addColumn(analysisName(trial, comparison.adjusted.has_value(), true), *comparison.otherwiseLost);
        blocks << grid;
    }
    return blocks;
}

Blocks timeBlocks(const TrialResult& trial)
{
    const auto timeText = [](double time) { return std::isnan(time) ? tr("not reached") : typedText(time, 5); };
    Grid arms{{tr("Arm"), tr("People"), tr("Events"), tr("Median of %1").arg(trial.plan.time), tr("95% interval")}};
    for (const TrialArm& arm : trial.arms) {
        const Effect median = arm.curve.median();
        arms.rows.push_back({trial.shown(arm.name), formatNumber(arm.curve.atRisk(0)), formatNumber(arm.curve.events()),
                             timeText(median.estimate),
                             std::isnan(median.low) ? formatNumber(missingValue)
                                                    : tr("%1 to %2").arg(timeText(median.low), timeText(median.high))});
    }
    Grid effects{
        {tr("Comparison"), tr("Analysis"), tr("Hazard ratio"), u"p"_s, tr("Log-rank p"), tr("Proportional hazards, p")},
        {},
        2};
    for (const ArmComparison& comparison : trial.comparisons) {
        const auto addRow = [&](const ArmEffects& own, bool isAdjusted) {
            effects.rows.push_back({against(comparison, trial), analysisName(trial, isAdjusted),
                                    formatEffect(own.hazardRatio), formatPValue(own.hazardRatio.p),
                                    formatPValue(isAdjusted ? missingValue : comparison.logRankP),
                                    formatPValue(own.proportionalHazardsP)});
        };
        addRow(comparison.crude, false);
        if (comparison.adjusted)
            addRow(*comparison.adjusted, true);
    }
    return {Heading{tr("Time to the event")}, atRiskTable(trial), arms, effects};
}

Blocks trialMethods(const TrialResult& trial)
{
    Blocks blocks{Heading{tr("Methods")}, Facts{{{tr("Data"), trial.sourceName},
                                                 {tr("Arm"), trial.plan.arm},
                                                 {tr("Control arm"), trial.shown(trial.plan.control)},
                                                 {tr("Program"), toQt("Nicoscope " NICOSCOPE_VERSION)}}}};
    if (!trial.steps.isEmpty())
        blocks << Paragraph{tr("The table was prepared by: %1.").arg(trial.steps.join(u"; "))};
    blocks << Paragraph{tr("Everyone is analysed in the arm that the data give them. Intervals are 95%, tests are "
                           "two-sided, and neither allows for the number of comparisons.")};
    if (trial.hasOutcome())
        blocks << Paragraph{
            tr("Shares have Wilson's intervals. Risk ratios are from Poisson regression and risk differences from "
               "linear regression, both with robust errors, and odds ratios from logistic regression. Where an arm has "
               "only one outcome, the crude risk ratio and difference have Newcombe's intervals, and a ratio that "
               "cannot be estimated is a dash. The number needed to treat is one over the risk difference.")};
    if (trial.hasTimes())
        blocks << Paragraph{tr(
            "Bands are Greenwood's on the log-log scale, and dots mark censoring. A median is the first time at which "
            "the curve is at or below a half. Hazard ratios are from Cox regression with Efron's ties. Proportional "
            "hazards are checked by Grambsch and Therneau's score test, in which a small p speaks against them.")};
    if (trial.plan.isRandomised)
        blocks << Paragraph{tr("The data cannot show how people were screened, allocated or blinded, or what harms "
                               "they had. A report of the trial must add these."),
                            Tone::Muted};
    return blocks;
}

} // namespace

QString verdictOn(const TrialResult& trial)
{
    constexpr int mostDescribed = 2;
    QStringList sentences;
    if (!trial.plan.isRandomised)
        sentences << tr("These people were not randomised, so a difference may come from who got which treatment, and "
                        "not from the treatment.");
    for (int i = 0; i < sizeOf(trial.comparisons) && sizeOf(trial.comparisons) <= mostDescribed; ++i)
        sentences << describeComparison(trial, i);
    if (sizeOf(trial.comparisons) > mostDescribed)
        sentences << tr("Each of %1 arms is compared with %2 below.")
                         .arg(trial.comparisons.size())
                         .arg(trial.shown(trial.plan.control));
    if (!trial.plan.adjust.isEmpty())
        sentences << tr("Ratios are adjusted for: %1.").arg(trial.plan.adjust.join(u", "));
    const int lost = std::accumulate(trial.arms.begin(), trial.arms.end(), 0,
                                     [](int sum, const TrialArm& arm) { return sum + arm.lost; });
    if (lost > 0)
        sentences << (trial.plan.lostAreSmoking ? tr("Lost, and counted as smoking: %1.")
                                                : tr("Lost, and left out: %1."))
                         .arg(formatNumber(lost));
    return sentences.join(u' ');
}

Document trialReport(const TrialResult& trial)
{
    Figures pictures{.height = 300};
    if (trial.hasOutcome())
        pictures.figures.emplace_back(abstinenceBars(trial));
    if (trial.hasTimes())
        pictures.figures.emplace_back(survivalPlot(trial));
    else
        pictures.height = 130 + 40 * sizeOf(trial.arms);
    pictures.columns = sizeOf(pictures.figures);
    Blocks blocks{Paragraph{verdictOn(trial), trial.plan.isRandomised ? Tone::Note : Tone::Warning},
                  Paragraph{trial.notes.join(u' '), Tone::Muted}, pictures};
    if (trial.hasTimes())
        blocks << timeBlocks(trial);
    if (trial.hasOutcome())
        blocks << abstinenceBlocks(trial);
    blocks << Heading{tr("Participant flow")} << flowDiagram(trial);
    QStringList arms;
    for (const TrialArm& arm : trial.arms)
        arms << trial.shown(arm.name);
    if (!trial.baseline.features.empty())
        blocks << Heading{tr("Characteristics by arm")}
               << baselineBlocks(trial.baseline, arms, !trial.plan.isRandomised);
    return {.title = trial.plan.isRandomised ? tr("Analysis of a cessation trial")
                                             : tr("Comparison of groups that were not randomised"),
            .issuer = tr("Nicoscope study"),
            .subject = trial.sourceName,
            .simulated = trial.simulated,
            .blocks = blocks + trialMethods(trial)};
}

} // namespace nico
