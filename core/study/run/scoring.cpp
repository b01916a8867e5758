#include "core/study/run/scoring.h"

#include "core/numeric/parallel.h"

namespace nico {
namespace {

/// `cases` has the predictions behind each evaluation's main scores.
Headline headlineOf(const StudyResult& result, const std::vector<const Predictions*>& cases, const Progress& progress)
{
    auto ranking = result.ranking();
    const ScoreSheet& best = ranking.front()->mainScores();
    const Dataset tested = result.cohort->data.subset(ranking.front()->rows.row);
    Headline headline{.people = sizeOf(groupsOf(tested.person)),
                      .fewestInClass = std::ranges::min(countPeople(tested))};

    // Each fold's model learns from the people who test the others, so cross-validation varies more than a resample of
    // its predictions shows. The wider interval of those left out serves it even with one model.
    if (!result.isChosenOnTested() && (result.isExternal() || result.plan.scheme != Scheme::Folds)) {
        headline.auc = {best.overall[Metric::Auc], best.interval(Metric::Auc)};
        headline.balancedAccuracy = {best.overall[Metric::BalancedAccuracy], best.interval(Metric::BalancedAccuracy)};
        return headline;
    }
    Contest contest{.rankedBy = result.mainMetric(), .winner = 0};
    std::vector<const Predictions*> sets;
    for (const Evaluation* evaluation : ranking) {
        contest.drawn.push_back(evaluation->mainScores().resamples);
        sets.push_back(cases[evaluation - result.evaluations.data()]);
    }
    contest.leftOut = bootstrapScores(sets, result.decision(), result.plan.seed, progress, Resampled::LeftOut);
    headline.auc = contest.corrected(Metric::Auc, best.overall[Metric::Auc]);
    headline.balancedAccuracy = contest.corrected(Metric::BalancedAccuracy, best.overall[Metric::BalancedAccuracy]);
    return headline;
}

} // namespace

ScoreSheet scoreSheet(const Predictions& predictions, const Decision& decision)
{
    ScoreSheet sheet{score(predictions, decision)};
    for (const auto& inFold : groupsOf(predictions.fold))
        sheet.byFold.push_back(score(predictions.subset(inFold), decision));
    return sheet;
}

void scoreStudy(StudyResult& result, const Progress& progress)
{
    const Decision decision = result.decision();
    const bool averagesRows = result.cohort->repeatsPeople() && result.cohort->unit() != CaseUnit::Row;
    std::vector<Predictions> averaged(result.evaluations.size());
    const auto scoreEvaluation = [&](int i) {
        Evaluation& evaluation = result.evaluations[i];
        evaluation.rowScores = scoreSheet(evaluation.rows, decision);
        if (evaluation.isHonest() && averagesRows) {
            averaged[i] = result.cohort->casesIn(evaluation.rows);
            evaluation.caseScores = scoreSheet(averaged[i], decision);
        }
    };
    parallelFor(sizeOf(result.evaluations), scoreEvaluation, progress.part(0, 0.4));

    std::vector<const Predictions*> sets, cases;
    std::vector<ScoreSheet*> sheets;
    for (int i = 0; i < sizeOf(averaged); ++i) {
        Evaluation& evaluation = result.evaluations[i];
        cases.push_back(evaluation.caseScores ? &averaged[i] : &evaluation.rows);
        if (evaluation.isHonest()) {
            sets.push_back(&evaluation.rows);
            sheets.push_back(&evaluation.rowScores);
        }
        if (evaluation.caseScores) {
            sets.push_back(&averaged[i]);
            sheets.push_back(&*evaluation.caseScores);
        }
    }
    auto resamples = bootstrapScores(sets, decision, result.plan.seed, progress.part(0.4, 0.8));
    for (int i = 0; i < sizeOf(sheets); ++i)
        sheets[i]->resamples = std::move(resamples[i]);
    result.headline = headlineOf(result, cases, progress.part(0.8, 1));
}

} // namespace nico
