#include "ui/reports/research/study_methods.h"

#include "core/base/text/text.h"
#include "core/numeric/learn/learners/learners.h"
#include "ui/reports/research/study_figures.h"

namespace nico {
namespace {

QString describeSplit(const StudyPlan& plan)
{
    if (plan.scheme == Scheme::Folds)
        return tr("%1 folds were drawn by person and stratified by class.").arg(plan.folds);
    if (plan.scheme == Scheme::TrainTest)
        return tr("People were split 80/20 into training and test, stratified by class.");
    return tr("People were split 70/15/15, stratified by class; the validation part ranked the models.");
}

QString evaluationMethod(const StudyResult& result)
{
    const StudyPlan& plan = result.plan;
    if (result.isExternal())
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
    if (plan.scheme == Scheme::Folds)
        sentences << tr("The AUC compares cases within a fold only. Intervals come from 1,000 resamples of the people; "
                        "the headline's is of the people whom each resample left out, which also allows for the folds' "
                        "sharing of training data.");
    if (result.isChosenOnTested())
        sentences << tr("The headline is corrected for the choice of the best by bootstrap bias correction: each "
                        "resample chooses anew, and its choice is scored on those left out.");
    return sentences.join(u' ');
}

QString limitationsOf(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    QStringList limits;
    if (cohort.simulated)
        limits << tr("The data are simulated, so the scores say nothing about patients.");
    if (!result.isExternal())
        limits << tr("The scores hold for people like these; validate a saved model on another cohort before relying "
                     "on it elsewhere.");
    limits << tr("The smallest class has %1 people.").arg(formatNumber(std::ranges::min(cohort.peopleByClass())))
           << tr("Predictors are associated with the outcome; nothing here shows that they cause it.");
    return limits.join(u' ');
}

} // namespace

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
    if (plan.preset->gradesDependence)
        blocks << Paragraph{tr("Two of the paper's indices cannot be derived. The rapid shallow breathing index needs "
                               "the volume of a breath, which an oximeter does not measure. The HRV index is not "
                               "defined there, and the usual triangular index needs twenty minutes of beats."),
                            Tone::Muted};
    if (!cohort.steps.isEmpty())
        blocks << Paragraph{tr("The table was prepared by: %1.").arg(cohort.steps.join(u"; "))};
    blocks << Paragraph{evaluationMethod(result)};
    if (cohort.repeatsPeople() && cohort.unit() != CaseUnit::Person)
        blocks << Paragraph{tr("The outcome changes within people, so nobody's rows are averaged into one score. Folds "
                               "and intervals still go by person. In the baseline table a person counts under the "
                               "rarest of their classes.")};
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
    flow.rows.push_back({tr("People tested"), formatNumber(result.headline.people)});
    return blocks << Heading{tr("Participant flow")} << flow << Heading{tr("Limitations")}
                  << Paragraph{limitationsOf(result)};
}

} // namespace nico
