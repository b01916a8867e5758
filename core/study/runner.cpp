#include "core/study/runner.h"

#include "core/base/parallel.h"
#include "core/evaluate/folds.h"
#include "core/text/text.h"

#include <QElapsedTimer>

#include <atomic>
#include <mutex>

namespace nico {
namespace {

/// A dataset and its folds: the cohort by person, or one of the paper protocol's versions of it by row.
struct Arena {
    Dataset data;
    std::vector<int> folds;
    int realRows;

    [[nodiscard]] std::vector<int> rowsOf(int fold, bool inside) const
    {
        return indicesWhere(data.rows(), [&](int row) { return (folds[row] == fold) == inside; });
    }
};

Arena paperArena(const Cohort& cohort, const StudyPlan& plan, Balance balance, const Progress& progress)
{
    Dataset data = cohort.data;
    if (addsRows(balance)) {
        TrainingSet all = prepare(data, {.balance = balance}, plan.seed, progress).training;
        data = {std::vector<Feature>(all.x.columns()), data.classes, std::move(all.x), std::move(all.y)};
    }
    data.person = data.session = indices(data.rows());
    auto folds = drawFolds(data.y, data.person, plan.folds, plan.seed);
    return {std::move(data), std::move(folds), cohort.data.rows()};
}

Preparation preparationOf(const Combination& combination)
{
    const bool oversampledAlready = combination.protocol == Protocol::Paper && addsRows(combination.balance);
    return {combination.learner->learnsFromSessions, combination.pca,
            oversampledAlready ? Balance::None : combination.balance};
}

/// One training fold, prepared by the first model that needs it and freed by the last.
class SharedFold {
public:
    void addUser() { ++m_users; }

    const Prepared& get(const std::function<Prepared()>& make)
    {
        const std::lock_guard lock(m_mutex);
        if (!m_prepared)
            m_prepared = make();
        return *m_prepared;
    }

    void release()
    {
        if (--m_users == 0)
            m_prepared.reset();
    }

private:
    std::mutex m_mutex;
    std::optional<Prepared> m_prepared;
    std::atomic<int> m_users = 0;
};

class CrossValidation {
public:
    CrossValidation(StudyResult& result, const Progress& progress) : m_result(result), m_progress(progress.quiet())
    {
        const Cohort& cohort = *result.cohort;
        m_grouped = {cohort.data, result.folds, cohort.data.rows()};
        for (const Combination& combination : result.plan.combinations()) {
            if (combination.protocol == Protocol::Paper && !m_paper.contains(combination.balance))
                m_paper[combination.balance] = paperArena(cohort, result.plan, combination.balance, m_progress);
            const Arena& arena = arenaOf(combination);
            Predictions rows{indices(arena.data.rows()), arena.data.person, arena.folds, arena.data.y,
                             Matrix(arena.data.rows(), sizeOf(arena.data.classes))};
            std::fill(rows.row.begin() + arena.realRows, rows.row.end(), -1);
            for (int fold = 0; fold < result.plan.folds; ++fold) {
                SharedFold& shared = m_shared[{fold, &arena, preparationOf(combination)}];
                shared.addUser();
                m_tasks.push_back({sizeOf(result.evaluations), fold, &shared});
            }
            result.evaluations.push_back({combination, std::move(rows)});
        }
        // Fold by fold, so that few prepared folds are in memory at once.
        std::ranges::stable_sort(m_tasks, {}, &Task::fold);
    }

    void run(const Progress& progress)
    {
        parallelFor(
            sizeOf(m_tasks), [&](int i) { runTask(m_tasks[i]); }, progress);
        for (const Task& task : m_tasks)
            m_result.evaluations[task.evaluation].seconds += task.seconds;
    }

private:
    struct Task {
        int evaluation;
        int fold;
        SharedFold* shared;
        double seconds = 0;
    };

    const Arena& arenaOf(const Combination& combination) const
    {
        return combination.protocol == Protocol::Paper ? m_paper.at(combination.balance) : m_grouped;
    }

    void runTask(Task& task)
    {
        Evaluation& evaluation = m_result.evaluations[task.evaluation];
        const Combination& combination = evaluation.combination;
        const Arena& arena = arenaOf(combination);
        const Seed seed = seedFor(m_result.plan.seed, task.fold);
        const Prepared& prepared = task.shared->get([&] {
            return prepare(arena.data.subset(arena.rowsOf(task.fold, false)), preparationOf(combination), seed,
                           m_progress);
        });
        QElapsedTimer timer;
        timer.start();
        const Pipeline pipeline = Pipeline::fit(prepared, *combination.learner,
                                                m_result.plan.settingsOf(*combination.learner), seed, m_progress);
        task.shared->release();
        const auto tested = arena.rowsOf(task.fold, true);
        const Matrix probabilities = pipeline.predict(arena.data.subset(tested));
        for (int i = 0; i < sizeOf(tested); ++i)
            std::ranges::copy(probabilities.row(i), evaluation.rows.probabilities.row(tested[i]).begin());
        task.seconds = 1e-9 * timer.nsecsElapsed();
    }

    StudyResult& m_result;
    Progress m_progress;
    Arena m_grouped;
    std::map<Balance, Arena> m_paper;
    std::map<std::tuple<int, const Arena*, Preparation>, SharedFold> m_shared;
    std::vector<Task> m_tasks;
};

ScoreSheet scoreSheet(const Predictions& predictions, const StudyResult& result)
{
    ScoreSheet sheet{score(predictions, result.decision())};
    for (const auto& inFold : groupsOf(predictions.fold))
        sheet.byFold.push_back(score(predictions.subset(inFold), result.decision()));
    return sheet;
}

} // namespace

StudyResult runStudy(std::shared_ptr<const Cohort> cohort, const StudyPlan& plan, const Progress& progress)
{
    QElapsedTimer timer;
    timer.start();
    if (cohort->peopleCount() < plan.folds)
        fail(ErrorKind::BadInput, tr("%1 people are too few for %2 folds.").arg(cohort->peopleCount()).arg(plan.folds));
    StudyResult result{std::move(cohort), plan};
    result.folds = drawFolds(result.cohort->data.y, result.cohort->data.person, plan.folds, plan.seed);
    CrossValidation(result, progress).run(progress.part(0, 0.95));

    const auto isGrouped = [](const Evaluation& evaluation) {
        return evaluation.combination.protocol == Protocol::Grouped;
    };
    const int tried = std::max<int>(plan.modelsTried, std::ranges::count_if(result.evaluations, isGrouped));
    const bool repeatsPeople = result.cohort->repeatsPeople();
    const auto judge = [&](int i) {
        Evaluation& evaluation = result.evaluations[i];
        evaluation.rowScores = scoreSheet(evaluation.rows, result);
        if (isGrouped(evaluation) && repeatsPeople)
            evaluation.personScores = scoreSheet(evaluation.rows.perPerson(), result);
        if (isGrouped(evaluation) && plan.preset->gradesDependence)
            evaluation.qualification = qualify(*result.cohort, evaluation.rows, tried, plan.seed, progress.quiet());
    };
    parallelFor(sizeOf(result.evaluations), judge, progress.part(0.95, 1));
    result.seconds = 1e-9 * timer.nsecsElapsed();
    return result;
}

Pipeline refit(const StudyResult& result, const Evaluation& evaluation, int fold, Calibrate calibrate,
               const Progress& progress)
{
    const Dataset& data = result.cohort->data;
    const Learner& learner = *evaluation.combination.learner;
    const Seed seed = seedFor(result.plan.seed, fold);
    const Dataset training = data.subset(indicesWhere(data.rows(), [&](int row) { return result.folds[row] != fold; }));
    Pipeline pipeline = Pipeline::fit(prepare(training, preparationOf(evaluation.combination), seed, progress), learner,
                                      result.plan.settingsOf(learner), seed, progress);
    Predictions unseen = evaluation.rows.subset(
        indicesWhere(evaluation.rows.size(), [&](int i) { return evaluation.rows.fold[i] != fold; }));
    if (learner.learnsFromSessions)
        unseen = unseen.averaged(groupsOf(pick(data.session, unseen.row)));
    pipeline.calibration = fitCalibration(unseen.probabilities, unseen.truth, calibrate);
    return pipeline;
}

} // namespace nico
