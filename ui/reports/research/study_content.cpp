#include "ui/reports/research/study_content.h"

#include "core/numeric/learn/learners/learners.h"
#include "core/study/run/study_output.h"
#include "ui/reports/research/study_figures.h"
#include "ui/reports/research/study_tables.h"

namespace nico {
namespace {

constexpr std::array allCurves{Curve::Roc, Curve::PrecisionRecall, Curve::Calibration, Curve::Decision};

bool isExternal(const StudyResult& result)
{
    return result.evaluations.front().combination.protocol == Protocol::External;
}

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

Blocks scoreTables(const StudyResult& result)
{
    QString caption = classNote(result);
    if (result.plan.testedParts() > 1 && !isExternal(result))
        caption.prepend(tr("Mean ± SD over %1 folds.").arg(result.plan.folds) + u' ');
    const Paragraph spread{caption, Tone::Muted};
    Blocks blocks{Paragraph{result.verdict(), result.ranking().front()->qualifies() ? Tone::Good : Tone::Note}};
    for (const QString& note : result.cohort->notes)
        blocks << Paragraph{note, Tone::Muted};
    if (result.cohort->repeatsPeople())
        blocks << Heading{tr("Per person")} << spread << foldTable(result, true);
    blocks << Heading{result.cohort->repeatsPeople() ? tr("Per row") : tr("Per person")} << spread;
    if (result.plan.paperProtocol)
        blocks << paperProtocolWarning();
    return blocks << foldTable(result, false);
}

Blocks rankingBlocks(const StudyRun& run)
{
    const StudyResult& result = run.result;
    QString caption = tr("Pooled over the tested people. Intervals and p-values come from 1,000 resamples of the "
                         "people, and do not allow for the number of comparisons.");
    if (const auto& friedman = run.findings.friedman)
        caption += u' ' + tr("Friedman test of balanced accuracy over the folds: χ² = %1 with %2 degrees of freedom, "
                             "%3; rank 1 is the best.")
                              .arg(formatNumber(friedman->test.statistic, 1), formatNumber(friedman->test.df),
                                   formatP(friedman->test.p));
    Figures ranks{{comparisonBars(result)}, 2, heightForRows(sizeOf(result.ranking()))}, curves{.height = 390};
    if (result.plan.testedParts() > 1)
        ranks.figures.emplace_back(foldBoxes(result));
    for (const Curve curve : allCurves)
        curves.figures.emplace_back(curvesByModel(curve, result));
    return {Heading{tr("Differences between the models")},
            Paragraph{caption, Tone::Muted},
            differenceTable(run),
            ranks,
            Heading{tr("Each model's best combination")},
            curves};
}

QString describeSplit(const StudyPlan& plan)
{
    if (plan.scheme == Scheme::Folds)
        return tr("%1 folds were drawn by person and stratified by class.").arg(plan.folds);
    if (plan.scheme == Scheme::TrainTest)
        return tr("People were split 80/20 into training and test, stratified by class.");
    return tr("People were split 70/15/15, stratified by class; the validation part ranked the models.");
}

Paragraph qualificationNote(const Qualification& qualification)
{
    if (qualification.qualifies())
        return {tr("Qualifies for use on patients.") + u' ' + qualification.describe(), Tone::Good};
    return {tr("Does not qualify for use on patients. %1").arg(qualification.obstacle) + u' ' +
                qualification.describe(),
            Tone::Note};
}

QString evaluationMethod(const StudyResult& result)
{
    const StudyPlan& plan = result.plan;
    if (isExternal(result))
        return tr("A saved model was applied unchanged to this file.");
    QStringList sentences{describeSplit(plan), *result.cohort->roles.imputes
                                                   ? tr("Missing predictors were imputed by the mode.")
                                                   : tr("Only complete rows were used.")};
    if (plan.removeOutliers)
        sentences << tr("Training rows beyond 1.5 interquartile ranges were removed; tested rows never were.");
    if (plan.selection != Selection::None)
        sentences << tr("Predictors were selected: %1.").arg(labelOf(plan.selection));
    if (plan.tune)
        sentences << (plan.scheme == Scheme::TrainValidateTest
                          ? tr("Settings were tuned for AUC on the validation part.")
                          : tr("Settings were tuned for AUC across three folds inside each training part."));
    sentences << tr("Every step, from imputing and scaling to balancing, was learned from the training part alone, so "
                    "every score comes from people whom the model had not seen.");
    return sentences.join(u' ');
}

QString limitationsOf(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    QStringList limits;
    if (cohort.simulated)
        limits << tr("The data are simulated, so the scores say nothing about patients.");
    if (!isExternal(result))
        limits << tr("The scores hold for people like these; validate a saved model on another cohort before relying "
                     "on it elsewhere.");
    if (result.ranking().size() > 1 && result.plan.scheme != Scheme::TrainValidateTest)
        limits << tr("The best of %1 combinations was picked on the same people who scored it, which flatters it a "
                     "little.")
                      .arg(result.ranking().size());
    limits << tr("The smallest class has %1 people.").arg(formatNumber(std::ranges::min(cohort.peopleByClass())))
           << tr("Intervals reflect which people were tested, and not which were trained on. Predictors are associated "
                 "with the outcome; nothing here shows that they cause it.");
    return limits.join(u' ');
}

} // namespace

Blocks comparisonBlocks(const StudyRun& run)
{
    const StudyResult& result = run.result;
    Blocks blocks = scoreTables(result);
    if (result.ranking().size() > 1)
        blocks << rankingBlocks(run);
    if (!run.findings.elbow.empty())
        blocks << Figures{{elbowFigure(run.findings.elbow)}};
    if (const Grid published = publishedTable(result); !published.rows.empty())
        blocks << Heading{tr("Beside the published figures")}
               << Paragraph{tr("Each cell has the figure of %1, then this run's. These are other people, so it is no "
                               "replication.")
                                    .arg(result.plan.preset->paper) +
                                u' ' + result.plan.preset->publishedCaveat,
                            Tone::Muted}
               << published;
    if (!run.findings.oddsRatios.empty())
        blocks << Heading{tr("Odds ratios for %1").arg(classLabels(*result.cohort)[result.cohort->positive])}
               << Paragraph{tr("From one unpenalised logistic regression on all rows. A number's ratio is for one of "
                               "its units. A dash means that the data cannot tell: the predictor copies others, or "
                               "parts the classes completely."),
                            Tone::Muted}
               << oddsRatioTable(run);
    return blocks;
}

Blocks evaluationBlocks(const StudyResult& result, const Evaluation& evaluation)
{
    Blocks blocks{Heading{evaluation.combination.label()}};
    if (evaluation.qualification)
        blocks << qualificationNote(*evaluation.qualification);
    Figures figures{.height = 320};
    const auto addPair = [&](const QString& unit, const Predictions& predictions) {
        figures.figures.emplace_back(confusionFigure(tr("Confusion matrix, %1").arg(unit), predictions, result));
        figures.figures.emplace_back(curvesByClass(Curve::Roc, unit, predictions, *result.cohort));
    };
    const Predictions people = evaluation.rows.perPerson();
    addPair(tr("per person"), people);
    if (evaluation.personScores)
        addPair(tr("per row"), evaluation.rows);
    const Evaluation* paper = result.underPaperProtocol(evaluation);
    if (paper)
        addPair(tr("paper protocol"), paper->rows);
    for (const Curve curve : std::span(allCurves).subspan(1))
        figures.figures.emplace_back(curvesByClass(curve, tr("per person"), people, *result.cohort));
    blocks << Paragraph{classNote(result), Tone::Muted} << figures << metricTable(result, evaluation);
    if (paper)
        blocks << paperProtocolWarning();
    if (result.plan.tune || result.plan.removeOutliers) {
        Grid fits{{tr("Fold"), tr("Settings"), tr("Outliers removed")}, {}, 2};
        for (const FoldFit& fit : evaluation.fits)
            fits.rows.push_back(
                {formatNumber(sizeOf(fits.rows) + 1), toQt(fit.settings.describe()), formatNumber(fit.outliers)});
        blocks << Heading{tr("In each training part")} << fits;
    }
    return blocks << selectionBlocks(result, evaluation);
}

Blocks methodBlocks(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    const StudyPlan& plan = result.plan;
    Blocks blocks{Heading{tr("Methods")},
                  Facts{{{tr("Data"), cohort.sourceName},
                         {tr("Fingerprint"), cohort.fingerprint()},
                         {tr("Outcome"), cohort.roles.target},
                         {tr("Seed"), QString::number(plan.seed)},
                         {tr("After"), plan.preset->paper},
                         {tr("Program"), toQt("Nicoscope " NICOSCOPE_VERSION)}}},
                  Paragraph{tr("Predictors: %1.").arg(cohort.roles.features.join(u", "))},
                  Paragraph{tr("The paper's predictors: %1.").arg(plan.preset->paperPredictors), Tone::Muted}};
    if (!cohort.steps.isEmpty())
        blocks << Paragraph{tr("The table was prepared by: %1.").arg(cohort.steps.join(u"; "))};
    blocks << Paragraph{evaluationMethod(result)};
    Grid settings{{tr("Model"), plan.tune ? tr("Settings before tuning") : tr("Settings")}, {}, 2},
        flow{{tr("Step"), tr("Count")}};
    for (const std::string& model : plan.models)
        if (const Settings used = plan.settingsOf(learnerNamed(model)); !used.values.empty())
            settings.rows.push_back({tr(learnerNamed(model).label), toQt(used.describe())});
    if (!settings.rows.empty())
        blocks << settings;
    for (const FlowStep& step : cohort.flow)
        flow.rows.push_back({step.what, formatNumber(step.rows)});
    const auto people = cohort.peopleByClass();
    for (int label = 0; label < sizeOf(people); ++label)
        flow.rows.push_back({tr("People: %1").arg(classLabels(cohort)[label]), formatNumber(people[label])});
    flow.rows.push_back({tr("People tested"), formatNumber(sizeOf(groupsOf(result.ranking().front()->rows.person)))});
    return blocks << Heading{tr("Participant flow")} << flow << Heading{tr("Limitations")}
                  << Paragraph{limitationsOf(result)};
}

Document studyReport(const std::vector<StudyRun>& runs)
{
    const StudyResult& result = runs.front().result;
    Blocks blocks = comparisonBlocks(runs.front()) + evaluationBlocks(result, *result.ranking().front());
    for (const StudyRun& run : std::span(runs).subspan(1))
        blocks
            << Heading{tr("Subgroup %1: %2 people").arg(run.subgroup, formatNumber(run.result.cohort->peopleCount()))}
            << Paragraph{run.result.verdict(), Tone::Note} << foldTable(run.result, run.result.cohort->repeatsPeople())
            << differenceTable(run);
    return {.title = result.plan.preset->title,
            .issuer = tr("Nicoscope study"),
            .subject = result.cohort->sourceName,
            .simulated = result.cohort->simulated,
            .blocks = blocks + methodBlocks(result)};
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
