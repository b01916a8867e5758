#include "core/study/run/verdict.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

QStringList doubtsAbout(const StudyRun& run)
{
    const Headline& headline = run.result.headline;
    QStringList doubts, carriers;
    if (headline.hasTooFewPeople())
        doubts << tr("Too few people for a score to rely on: %1 were tested, with %2 in the smallest class.")
                      .arg(headline.people)
                      .arg(headline.fewestInClass);
    for (const auto& [name, byMissingness] : run.findings.carriers)
        carriers << (byMissingness ? tr("%1 (and whether it is missing)").arg(name) : name);
    if (!carriers.isEmpty())
        doubts << tr("This score is too good to trust, and is probably a leak. It rests on: %1. Leave out whatever was "
                     "not known before the outcome.")
                      .arg(carriers.join(u", "));
    return doubts;
}

QStringList describeScore(const StudyResult& result)
{
    const Headline& headline = result.headline;
    const auto ranking = result.ranking();
    const auto shown = [](const BoundedScore& score) {
        return formatEstimate(score.value, score.interval.low, score.interval.high);
    };
    QStringList sentences{
        tr("On %1 unseen people, %2 has an AUC of %3 and a balanced accuracy of %4, where chance is %5.")
            .arg(formatNumber(headline.people), ranking.front()->combination.label(), shown(headline.auc),
                 formatNumber(headline.balancedAccuracy.value, 2),
                 formatNumber(1.0 / sizeOf(result.cohort->data.classes), 2))};
    if (result.isChosenOnTested())
        sentences
            << tr("It is the best of %1 models, and these scores are corrected for that choice.").arg(ranking.size());
    else if (ranking.size() > 1)
        sentences << tr("It was chosen from %1 models by its AUC on the validation part, and scored on the test part.")
                         .arg(ranking.size());
    if (const QString own = formatNumber(ranking.front()->mainScores().overall[Metric::Auc], 2);
        own != formatNumber(headline.auc.value, 2))
        sentences << tr("The charts and tables are not corrected, and give its AUC as %1.").arg(own);
    constexpr double weakAuc = 0.62;
    if (headline.auc.interval.high < weakAuc)
        sentences << tr("That is little signal: these predictors say almost nothing about a person's class.");
    else if (!(headline.auc.interval.low > 0.5))
        sentences << tr("The interval includes 0.5, so these data leave open whether it predicts at all.");
    return sentences;
}

} // namespace

bool isInDoubt(const StudyRun& run)
{
    return !doubtsAbout(run).isEmpty();
}

QString describeQualifying(const Qualification& qualification, const Cohort& cohort)
{
    if (!qualification.qualifies())
        return tr("It does not qualify for use on patients. %1").arg(qualification.obstacle);
    return cohort.simulated
               ? tr("It passes the test for a model, but on simulated people, so only a demo clinic can use it.")
               : tr("It qualifies for use on patients.");
}

QString verdictOn(const StudyRun& run)
{
    const Cohort& cohort = *run.result.cohort;
    QStringList sentences = doubtsAbout(run) + describeScore(run.result);
    if (cohort.positive >= 0)
        sentences << tr("The positive class is %1 = %2.").arg(cohort.roles.target, cohort.className(cohort.positive));
    if (cohort.withoutOutcome > 0)
        sentences << tr("Rows left out for having no outcome: %1.").arg(formatNumber(cohort.withoutOutcome));
    if (cohort.withoutPredictor > 0)
        sentences << tr("Rows left out for a predictor that is missing or out of range: %1.")
                         .arg(formatNumber(cohort.withoutPredictor));
    if (const auto& qualification = run.result.ranking().front()->qualification)
        sentences << (qualification->qualifies()
                          ? describeQualifying(*qualification, cohort)
                          : tr("No model qualifies for use on patients. %1").arg(qualification->obstacle));
    return sentences.join(u' ');
}

} // namespace nico
