#include "ui/reports/research/study_content.h"

#include "core/base/text/text.h"
#include "core/study/run/study_output.h"
#include "core/study/run/verdict.h"
#include "ui/reports/research/baseline_content.h"
#include "ui/reports/research/study_figures.h"
#include "ui/reports/research/study_methods.h"
#include "ui/reports/research/study_tables.h"

namespace nico {
namespace {

constexpr std::array allCurves{Curve::Roc, Curve::PrecisionRecall, Curve::Calibration, Curve::Decision};

Paragraph paperProtocolWarning()
{
    return {tr("The paper protocol oversamples first and then splits by row, so a model is tested on people it has "
               "seen and on rows made from its training rows. It scores high even on shuffled labels, and never "
               "qualifies a model."),
            Tone::Warning};
}

QString classNote(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    return cohort.positive < 0 ? tr("Recall, specificity, precision, F-score and AUC are means over the classes, each "
                                    "against the rest.")
                               : tr("The positive class is %1, predicted above a probability of %2.")
                                     .arg(classLabels(cohort)[cohort.positive], formatNumber(result.plan.threshold, 2));
}

Paragraph verdictParagraph(const StudyRun& run)
{
    const bool isUsable = run.result.ranking().front()->qualifies() && !run.result.cohort->simulated;
    return {verdictOn(run), isInDoubt(run) ? Tone::Warning : isUsable ? Tone::Good : Tone::Note};
}

/// "per person", for a figure's title.
QString perUnit(CaseUnit unit)
{
    return PerValue<CaseUnit, QString>{{tr("per row"), tr("per session"), tr("per person")}}[unit];
}

Figures confusionAndRoc(const StudyResult& result, const QString& unit, const Predictions& predictions)
{
    return {{confusionFigure(tr("Confusion matrix, %1").arg(unit), predictions, result),
             curvesByClass(Curve::Roc, unit, predictions, *result.cohort)},
            2,
            340};
}

Figures mainFigures(const StudyResult& result, const Evaluation& evaluation)
{
    return confusionAndRoc(result, perUnit(result.cohort->unit()), result.cohort->casesIn(evaluation.rows));
}

Blocks scoreTables(const StudyResult& result)
{
    QString caption = classNote(result);
    if (result.plan.testedParts() > 1)
        caption.prepend(tr("Each score ± its SD over %1 folds.").arg(result.plan.folds) + u' ');
    const Paragraph spread{caption, Tone::Muted};
    Blocks blocks{Heading{tr("All models") + u", "_s + perUnit(result.cohort->unit())}, spread,
                  foldTable(result, true)};
    if (result.ranking().front()->caseScores)
        blocks << Heading{tr("All models") + u", "_s + perUnit(CaseUnit::Row)} << spread << foldTable(result, false);
    if (result.plan.paperProtocol)
        blocks << paperProtocolWarning();
    return blocks;
}

Blocks rankingBlocks(const StudyRun& run)
{
    const StudyResult& result = run.result;
    QString caption = tr("Intervals and p-values come from 1,000 resamples of the people, and do not allow for the "
                         "number of comparisons.");
    if (const auto& friedman = run.findings.friedman)
        caption += u' ' + tr("Friedman test of balanced accuracy over the folds: χ² = %1 with %2 degrees of freedom, "
                             "%3; rank 1 is the best.")
                              .arg(formatNumber(friedman->test.statistic, 1), formatNumber(friedman->test.df),
                                   formatP(friedman->test.p));
    Blocks blocks{Heading{tr("Differences between the models")}, Paragraph{caption, Tone::Muted}, differenceTable(run)};
    if (result.plan.testedParts() > 1)
        blocks << foldBoxes(result);
    Figures curves{.height = 470};
    for (const Curve curve : allCurves)
        curves.figures.emplace_back(curvesByModel(curve, result));
    return blocks << Heading{tr("Each model's best combination")} << curves
                  << Heading{tr("Each model's confusion matrix")} << confusionsByModel(result);
}

Blocks publishedBlocks(const StudyResult& result)
{
    const Grid published = publishedTable(result);
    if (published.rows.empty())
        return {};
    const Preset& preset = *result.plan.preset;
    return {Heading{tr("Beside the published figures")},
            Paragraph{
                tr("Each cell has the figure of %1, then this run's. These are other people, so it is no replication.")
                        .arg(preset.paper) +
                    u' ' + preset.publishedCaveat,
                Tone::Muted},
            published};
}

Blocks equationBlocks(const StudyRun& run)
{
    if (!run.findings.equation)
        return {};
    const Cohort& cohort = *run.result.cohort;
    return {Heading{tr("Odds ratios for %1").arg(classLabels(cohort)[cohort.positive])},
            Paragraph{tr("The coefficients are the equation of \"%1\", refitted on all rows: with z the intercept plus "
                         "each coefficient times its term, the probability is 1 / (1 + exp(−z)). A category's term is "
                         "1 or 0. The odds ratios are from the same regression without its penalty. A dash means that "
                         "the data cannot tell: the predictor copies others, or parts the classes completely.")
                          .arg(run.findings.equation->model.label()),
                      Tone::Muted},
            oddsRatioTable(run)};
}

/// All of one combination but its main figures.
Blocks detailBlocks(const StudyResult& result, const Evaluation& evaluation)
{
    const Cohort& cohort = *result.cohort;
    Blocks blocks;
    if (const auto& qualification = evaluation.qualification)
        blocks << Paragraph{describeQualifying(*qualification, cohort) + u' ' + qualification->describe(),
                            qualification->qualifies() && !cohort.simulated ? Tone::Good : Tone::Note};
    blocks << Paragraph{classNote(result), Tone::Muted} << metricTable(result, evaluation);
    Figures curves{.columns = 3, .height = 320};
    for (const Curve curve : {Curve::Calibration, Curve::Decision, Curve::PrecisionRecall})
        curves.figures.emplace_back(
            curvesByClass(curve, perUnit(cohort.unit()), cohort.casesIn(evaluation.rows), cohort));
    blocks << curves;
    if (evaluation.caseScores)
        blocks << confusionAndRoc(result, perUnit(CaseUnit::Row), evaluation.rows);
    if (const Evaluation* paper = result.underPaperProtocol(evaluation))
        blocks << confusionAndRoc(result, tr("paper protocol"), paper->rows) << paperProtocolWarning();
    if (result.plan.tune || result.plan.removeOutliers) {
        Grid fits{{tr("Fold"), tr("Settings"), tr("Outliers removed")}, {}, 2};
        for (const FoldFit& fit : evaluation.fits)
            fits.rows.push_back(
                {formatNumber(sizeOf(fits.rows) + 1), toQt(fit.settings.describe()), formatNumber(fit.outliers)});
        blocks << Heading{tr("In each training part")} << fits;
    }
    return blocks << selectionBlocks(result, evaluation);
}

} // namespace

Blocks evaluationBlocks(const StudyResult& result, const Evaluation& evaluation)
{
    return Blocks{Heading{evaluation.combination.label()}, mainFigures(result, evaluation)} +
           detailBlocks(result, evaluation);
}

Blocks runBlocks(const StudyRun& run)
{
    const StudyResult& result = run.result;
    const Evaluation& best = *result.ranking().front();
    const bool compares = result.ranking().size() > 1;
    Blocks blocks{verdictParagraph(run), mainFigures(result, best)};
    if (compares)
        blocks << comparisonBars(result);
    if (compares && result.plan.paperProtocol)
        blocks << paperProtocolWarning();
    if (!result.cohort->notes.isEmpty())
        blocks << Heading{tr("Notes on the data"), compares};
    for (const QString& note : result.cohort->notes)
        blocks << Paragraph{note, Tone::Muted};
    blocks << Heading{best.combination.label(), compares && result.cohort->notes.isEmpty()}
           << detailBlocks(result, best);
    if (!run.findings.subgroups.empty())
        blocks << Heading{tr("This model's scores by subgroup")} << Paragraph{tr("With 95% intervals."), Tone::Muted}
               << subgroupTable(run);
    if (compares)
        blocks << scoreTables(result) << rankingBlocks(run);
    if (!run.findings.elbow.empty())
        blocks << Figures{{elbowFigure(run.findings.elbow)}};
    blocks << publishedBlocks(result) << equationBlocks(run);
    if (!run.findings.baseline.features.empty())
        blocks << Heading{tr("Baseline table")} << baselineBlocks(run.findings.baseline, classLabels(*result.cohort));
    return blocks << methodBlocks(result);
}

Document studyReport(const std::vector<StudyRun>& runs)
{
    const StudyResult& result = runs.front().result;
    Blocks blocks = runBlocks(runs.front());
    for (const StudyRun& run : std::span(runs).subspan(1)) {
        blocks
            << Heading{tr("Subgroup %1: %2 people").arg(run.subgroup, formatNumber(run.result.cohort->peopleCount()))}
            << verdictParagraph(run) << foldTable(run.result, true);
        // It may fall on a later page than its heading.
        Figures boxes = foldBoxes(run.result);
        std::get<Plot>(boxes.figures.front()).title += u", "_s + run.subgroup;
        if (run.result.plan.testedParts() > 1)
            blocks << boxes;
    }
    return {.title = result.plan.preset->title,
            .issuer = tr("Nicoscope study"),
            .subject = result.cohort->sourceName,
            .simulated = result.cohort->simulated,
            .blocks = blocks};
}

Document studyExport(const std::vector<StudyRun>& runs)
{
    Document document = studyReport(runs);
    const auto rows = scoreRows(runs);
    // They are written for a file already, so all count as text that no locale touches.
    document.blocks << Heading{tr("All scores")}
                    << Grid{rows.front(), {rows.begin() + 1, rows.end()}, sizeOf(rows.front())};
    return document;
}

} // namespace nico
