#include "ui/reports/study_content.h"

#include "core/text/text.h"

namespace nico {
namespace {

constexpr std::array tabledMetrics{Metric::Accuracy,  Metric::Recall, Metric::Specificity,
                                   Metric::Precision, Metric::FScore, Metric::Auc};

QString meanAndSd(const ScoreSheet& sheet, Metric metric)
{
    const Summary spread = sheet.overFolds(metric);
    return u"%1 ± %2"_s.arg(formatNumber(spread.mean, 2), formatNumber(spread.sd, 2));
}

Grid foldTable(const StudyResult& result, bool perPerson)
{
    Grid grid{{tr("Model")}};
    for (const Metric metric : tabledMetrics)
        grid.header << labelOf(metric);
    const bool showsPaper = result.plan.paperProtocol && !perPerson;
    const bool showsQualifying = result.plan.preset->gradesDependence && (perPerson || !result.cohort->repeatsPeople());
    if (showsPaper)
        grid.header << tr("Paper protocol accuracy");
    if (showsQualifying)
        grid.header << tr("Qualifies");
    for (const Evaluation* evaluation : result.ranking()) {
        QStringList& cells = grid.rows.emplace_back(QStringList{evaluation->combination.label()});
        for (const Metric metric : tabledMetrics)
            cells << meanAndSd(perPerson ? *evaluation->personScores : evaluation->rowScores, metric);
        if (const Evaluation* twin = result.paperTwinOf(*evaluation); showsPaper)
            cells << (twin ? meanAndSd(twin->rowScores, Metric::Accuracy) : formatNumber(missingValue));
        if (showsQualifying)
            cells << (evaluation->qualification->qualifies() ? tr("Yes") : tr("No"));
    }
    return grid;
}

HeatMap confusionFigure(const QString& title, const Predictions& predictions, const StudyResult& result)
{
    const QStringList labels = classLabels(*result.cohort);
    HeatMap map{title,
                {.title = tr("Predicted"), .categories = labels},
                {.title = tr("True"), .categories = labels},
                confusionOf(predictions, result.decision())};
    for (const float count : map.shades.values())
        map.texts << formatNumber(count);
    normaliseRows(map.shades);
    return map;
}

Plot rocFigure(const QString& title, const Predictions& predictions, const Cohort& cohort)
{
    Plot plot{title,
              {tr("1 − specificity"), std::pair(0.0, 1.0)},
              {tr("Sensitivity"), std::pair(0.0, 1.005)},
              {{Series::Style::DashedLine, theme::mutedInk, {{0, 0}, {1, 1}}, {}, 1}}};
    const QStringList labels = classLabels(cohort);
    for (int label = 0; label < predictions.classes(); ++label) {
        if (cohort.positive >= 0 && label != cohort.positive)
            continue;
        const auto sweep = sweepThresholds(predictions, label);
        const auto level = levelNamed(labels[label]);
        Series curve{Series::Style::Line,
                     level ? theme::colourOf(*level) : theme::seriesColour(label),
                     {},
                     tr("%1, AUC %2").arg(labels[label], formatNumber(areaUnderRoc(sweep), 2))};
        for (const ThresholdCounts& counts : sweep)
            curve.points << QPointF(1.0 * counts.falsePositives / sweep.back().falsePositives,
                                    1.0 * counts.truePositives / sweep.back().truePositives);
        plot.series.push_back(curve);
    }
    return plot;
}

Paragraph paperProtocolWarning()
{
    return {
        tr("The paper protocol oversamples first and then splits by row, so a model is tested on people it has seen "
           "and on rows made from its training rows. It scores high even on shuffled labels, and never qualifies a "
           "model."),
        Tone::Warning};
}

} // namespace

QStringList classLabels(const Cohort& cohort)
{
    QStringList labels;
    for (int label = 0; label < sizeOf(cohort.data.classes); ++label)
        labels << (cohort.clinicBanding ? labelOf(levelNamed(cohort.className(label)).value_or(Level::NonSmoker))
                                        : cohort.className(label));
    return labels;
}

Blocks comparisonBlocks(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    const auto& best = result.ranking().front()->qualification;
    Blocks blocks{Paragraph{result.verdict(), best && best->qualifies() ? Tone::Good : Tone::Note}};
    for (const QString& note : cohort.notes)
        blocks << Paragraph{note, Tone::Muted};
    const QString spread =
        tr("Mean ± SD over %1 folds.").arg(result.plan.folds) + u' ' +
        (cohort.positive >= 0 ? tr("The positive class is \"%1\".").arg(classLabels(cohort)[cohort.positive])
                              : tr("Recall to AUC are means over the classes, each against the rest."));
    if (cohort.repeatsPeople())
        blocks << Heading{tr("Per person")} << Paragraph{spread, Tone::Muted} << foldTable(result, true);
    blocks << Heading{cohort.repeatsPeople() ? tr("Per row") : tr("Per person")} << Paragraph{spread, Tone::Muted};
    if (result.plan.paperProtocol)
        blocks << paperProtocolWarning();
    return blocks << foldTable(result, false);
}

Blocks evaluationBlocks(const StudyResult& result, const Evaluation& evaluation)
{
    Blocks blocks{Heading{evaluation.combination.label()}};
    if (const auto& qualification = evaluation.qualification)
        blocks << Paragraph{(qualification->qualifies()
                                 ? tr("Qualifies for use on patients.")
                                 : tr("Does not qualify for use on patients. %1").arg(qualification->obstacle)) +
                                u' ' + qualification->describe(),
                            qualification->qualifies() ? Tone::Good : Tone::Note};
    Figures figures{.height = 320};
    const auto addPair = [&](const QString& unit, const Predictions& predictions) {
        figures.figures.emplace_back(confusionFigure(tr("Confusion matrix, %1").arg(unit), predictions, result));
        figures.figures.emplace_back(rocFigure(tr("ROC, %1").arg(unit), predictions, *result.cohort));
    };
    addPair(tr("per person"), evaluation.rows.perPerson());
    if (evaluation.personScores)
        addPair(tr("per row"), evaluation.rows);
    const Evaluation* twin = result.paperTwinOf(evaluation);
    if (twin)
        addPair(tr("paper protocol"), twin->rows);
    blocks << figures;
    return twin ? blocks << paperProtocolWarning() : blocks;
}

Blocks methodBlocks(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    Grid flow{{tr("Step"), tr("Count")}};
    for (const FlowStep& step : cohort.flow)
        flow.rows.push_back({step.what, formatNumber(step.rows)});
    const auto people = cohort.peopleByClass();
    for (int label = 0; label < sizeOf(people); ++label)
        flow.rows.push_back(
            {tr("People in class \"%1\"").arg(classLabels(cohort)[label]), formatNumber(people[label])});
    Grid settings{{tr("Model"), tr("Settings")}, {}, 2};
    for (const std::string& model : result.plan.models)
        if (const Settings used = result.plan.settingsOf(learnerNamed(model)); !used.values.empty())
            settings.rows.push_back({tr(learnerNamed(model).label), toQt(used.describe())});
    return {
        Heading{tr("Methods")},
        Facts{{{tr("Data"), cohort.sourceName},
               {tr("After"), result.plan.preset->paper},
               {tr("Outcome"), cohort.roles.target},
               {tr("Seed"), QString::number(result.plan.seed)}}},
        Paragraph{tr("Predictors: %1.").arg(cohort.roles.features.join(u", "))},
        Paragraph{tr("%1 folds were drawn by person and stratified by class. Scaling, PCA and balancing were learned "
                     "from each training fold alone, so every score comes from people whom the model had not seen.")
                      .arg(result.plan.folds)},
        settings,
        Heading{tr("Participant flow")},
        flow};
}

Document studyReport(const StudyResult& result)
{
    return {result.plan.preset->title, tr("Nicoscope study"), result.cohort->sourceName, result.cohort->simulated,
            comparisonBlocks(result) + evaluationBlocks(result, *result.ranking().front()) + methodBlocks(result)};
}

} // namespace nico
