#include "core/study/run/runner.h"

#include "core/base/text/text.h"
#include "core/numeric/evaluate/tuning.h"
#include "core/numeric/learn/folds.h"
#include "core/numeric/parallel.h"
#include "core/study/run/scoring.h"

#include <QElapsedTimer>

#include <atomic>
#include <mutex>

namespace nico {
namespace {

constexpr int validationPart = 1;

std::vector<int> assignParts(const Dataset& data, const StudyPlan& plan)
{
    if (plan.scheme == Scheme::Folds)
        return stratifiedGroupFolds(data.y, data.person, plan.folds, plan.seed);
    const auto heldOutShares = plan.scheme == Scheme::TrainTest ? std::vector{0.2} : std::vector{0.15, 0.15};
    return stratifiedGroupSplit(data.y, data.person, heldOutShares, plan.seed);
}

std::vector<int> rowsInPart(const std::vector<int>& parts, int part)
{
    return indicesWhere(sizeOf(parts), [&](int row) { return parts[row] == part; });
}

std::vector<int> rowsToTrain(const std::vector<int>& parts, int fold, Scheme scheme)
{
    const bool holdsOutValidation = scheme == Scheme::TrainValidateTest && fold != noFold;
    return indicesWhere(sizeOf(parts), [&](int row) {
        return parts[row] != fold && !(holdsOutValidation && parts[row] == validationPart);
    });
}

/// Each row has its fold or its part of the split. It is the cohort by person, or one of the paper protocol's versions
/// of it by row.
struct SplitDataset {
    Dataset data;
    std::vector<int> parts;
};

SplitDataset paperProtocolSplit(const Cohort& cohort, const StudyPlan& plan, Balance balance, const Progress& progress)
{
    Dataset data = cohort.data;
    if (addsRows(balance)) {
        TrainingSet all = prepare(data, {.balance = balance}, plan.seed, progress).training;
        data = {std::vector<Feature>(all.x.columns()), data.classes, std::move(all.x), std::move(all.y)};
    }
    data.person = data.session = indices(data.rows());
    auto parts = assignParts(data, plan);
    return {std::move(data), std::move(parts)};
}

Preparation preparationOf(const Combination& combination, const StudyPlan& plan)
{
    const bool oversampledAlready = combination.protocol == Protocol::Paper && addsRows(combination.balance);
    return {.summariseSessions = combination.learner->learnsFromSessions,
            .pca = combination.pca,
            .balance = oversampledAlready ? Balance::None : combination.balance,
            .removeOutliers = plan.removeOutliers,
            .selection = plan.selection};
}

Settings chooseSettings(const Combination& combination, const StudyPlan& plan, const std::function<Dataset()>& training,
                        const Dataset* validation, Seed seed, const Progress& progress)
{
    const TuningJob job{.learner = *combination.learner,
                        .preparation = preparationOf(combination, plan),
                        .candidates = plan.candidatesOf(*combination.learner),
                        .seed = seed};
    return job.candidates.size() == 1 ? job.candidates.front() : tune(job, training(), validation, progress);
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
    CrossValidation(StudyResult& result, const Progress& progress)
        : m_result(result), m_plan(result.plan), m_progress(progress.quiet()),
          m_grouped{result.cohort->data, result.folds}
    {
        for (const Combination& combination : m_plan.combinations()) {
            if (combination.protocol == Protocol::Paper && !m_paper.contains(combination.balance))
                m_paper[combination.balance] =
                    paperProtocolSplit(*result.cohort, m_plan, combination.balance, m_progress);
            const SplitDataset& split = splitFor(combination);
            Predictions rows{.row = indices(split.data.rows()),
                             .person = split.data.person,
                             .fold = split.parts,
                             .truth = split.data.y,
                             .probabilities = Matrix(split.data.rows(), sizeOf(split.data.classes))};
            // Oversampling appends its rows, which have none in the cohort.
            std::fill(rows.row.begin() + m_grouped.data.rows(), rows.row.end(), -1);
            for (int fold = 0; fold < m_plan.testedParts(); ++fold) {
                SharedFold& shared = m_shared[{fold, &split, preparationOf(combination, m_plan)}];
                shared.addUser();
                m_tasks.push_back({sizeOf(result.evaluations), fold, &shared});
            }
            result.evaluations.push_back({combination, std::move(rows), std::vector<FoldFit>(m_plan.testedParts())});
        }
        // Fold by fold, so that few prepared folds are in memory at once. The slow models tend to be listed last,
        // and starting with them keeps the cores busy to the end.
        std::ranges::sort(m_tasks, {}, [](const Task& task) { return std::pair(task.fold, -task.evaluation); });
    }

    void run(const Progress& progress)
    {
        parallelFor(
            sizeOf(m_tasks), [&](int i) { runTask(m_tasks[i]); }, progress);
        for (const Task& task : m_tasks)
            m_result.evaluations[task.evaluation].seconds += task.seconds;
        if (m_plan.scheme != Scheme::Folds)
            for (Evaluation& evaluation : m_result.evaluations)
                evaluation.rows = evaluation.rows.subset(rowsInPart(evaluation.rows.fold, 0));
    }

private:
    struct Task {
        int evaluation;
        int fold;
        SharedFold* shared;
        double seconds = 0;
    };

    [[nodiscard]] const SplitDataset& splitFor(const Combination& combination) const
    {
        return combination.protocol == Protocol::Paper ? m_paper.at(combination.balance) : m_grouped;
    }

    void runTask(Task& task)
    {
        Evaluation& evaluation = m_result.evaluations[task.evaluation];
        const Combination& combination = evaluation.combination;
        const SplitDataset& split = splitFor(combination);
        const Seed seed = seedFor(m_plan.seed, task.fold);
        const auto training = [&] { return split.data.subset(rowsToTrain(split.parts, task.fold, m_plan.scheme)); };
        const Prepared& prepared =
            task.shared->get([&] { return prepare(training(), preparationOf(combination, m_plan), seed, m_progress); });
        std::optional<Dataset> validation;
        if (m_plan.scheme == Scheme::TrainValidateTest)
            validation = split.data.subset(rowsInPart(split.parts, validationPart));

        QElapsedTimer timer;
        timer.start();
        FoldFit& fit = evaluation.fits[task.fold];
        fit = {.settings =
                   chooseSettings(combination, m_plan, training, validation ? &*validation : nullptr, seed, m_progress),
               .outliers = prepared.outliers,
               .featureScores = prepared.featureScores};
        const Pipeline pipeline = Pipeline::fit(prepared, *combination.learner, fit.settings, seed, m_progress);
        task.shared->release();
        if (validation)
            evaluation.validationAuc =
                meanAuc({.truth = validation->y, .probabilities = pipeline.predict(*validation, m_progress)});
        const auto tested = rowsInPart(split.parts, task.fold);
        evaluation.rows.probabilities.setRows(tested, pipeline.predict(split.data.subset(tested), m_progress));
        task.seconds = 1e-9 * timer.nsecsElapsed();
    }

    StudyResult& m_result;
    const StudyPlan& m_plan;
    Progress m_progress;
    SplitDataset m_grouped;
    std::map<Balance, SplitDataset> m_paper;
    std::map<std::tuple<int, const SplitDataset*, Preparation>, SharedFold> m_shared;
    std::vector<Task> m_tasks;
};

Pipeline fitOn(const Dataset& training, const Combination& combination, const StudyPlan& plan, const Settings& settings,
               Seed seed, const Progress& progress)
{
    return Pipeline::fit(prepare(training, preparationOf(combination, plan), seed, progress), *combination.learner,
                         settings, seed, progress);
}

/// Each fold as a model sees it that is fitted, and tuned, on the folds before it alone. The first has none, nor has
/// one whose forerunners are too few to learn from.
Predictions predictInSequence(const StudyResult& result, const Evaluation& evaluation, FoldOrder order,
                              const Progress& progress)
{
    const Dataset& data = result.cohort->data;
    const auto folds = order == FoldOrder::Rising ? indices(result.plan.folds) : reversed(indices(result.plan.folds));
    Predictions rows = evaluation.rows;
    // The run itself predicted the last from all the others.
    std::vector predicted{folds.back()};
    for (int turn = 1; turn + 1 < sizeOf(folds); ++turn) {
        const int fold = folds[turn];
        const Seed seed = seedFor(result.plan.seed, fold);
        const auto earlier = [&] {
            return data.subset(
                indicesWhere(data.rows(), [&](int row) { return indexOf(folds, result.folds[row]) < turn; }));
        };
        try {
            const Settings settings =
                chooseSettings(evaluation.combination, result.plan, earlier, nullptr, seed, progress);
            const Pipeline pipeline = fitOn(earlier(), evaluation.combination, result.plan, settings, seed, progress);
            const auto tested = testedRows(result, fold);
            rows.probabilities.setRows(tested, pipeline.predict(data.subset(tested), progress));
            predicted.push_back(fold);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
        }
    }
    return rows.subset(indicesWhere(rows.size(), [&](int i) { return contains(predicted, rows.fold[i]); }));
}

void qualifyModels(StudyResult& result, const Progress& progress)
{
    const StudyPlan& plan = result.plan;
    const int tried = std::max<int>(plan.modelsTried, std::ranges::count_if(result.evaluations, &Evaluation::isHonest));
    const auto qualifyModel = [&](int i) {
        Evaluation& evaluation = result.evaluations[i];
        if (!evaluation.isHonest())
            return;
        SequentialRefit refitted;
        if (plan.scheme == Scheme::Folds)
            refitted = [&](FoldOrder order) { return predictInSequence(result, evaluation, order, progress.quiet()); };
        evaluation.qualification =
            qualify(*result.cohort, evaluation.rows, refitted, tried, plan.seed, progress.quiet());
    };
    parallelFor(sizeOf(result.evaluations), qualifyModel, progress);
}

} // namespace

StudyResult runStudy(std::shared_ptr<const Cohort> cohort, const StudyPlan& plan, const Progress& progress)
{
    QElapsedTimer timer;
    timer.start();
    if (plan.scheme == Scheme::Folds && cohort->peopleCount() < plan.folds)
        fail(ErrorKind::BadInput, tr("%1 people are too few for %2 folds.").arg(cohort->peopleCount()).arg(plan.folds));
    if (plan.scheme == Scheme::TrainValidateTest && std::ranges::min(cohort->peopleByClass()) < 3)
        fail(ErrorKind::BadInput, tr("A split into three parts needs three people in each class."));
    StudyResult result{std::move(cohort), plan};
    result.folds = assignParts(result.cohort->data, plan);
    const double fitting = plan.preset->gradesDependence ? 0.75 : 0.95;
    CrossValidation(result, progress).run(progress.part(0, fitting));
    if (plan.preset->gradesDependence)
        qualifyModels(result, progress.part(fitting, 0.95));
    scoreStudy(result, progress.part(0.95, 1));
    result.seconds = 1e-9 * timer.nsecsElapsed();
    return result;
}

std::vector<int> testedRows(const StudyResult& result, int fold)
{
    return rowsInPart(result.folds, fold);
}

std::vector<int> trainingRows(const StudyResult& result, int fold)
{
    return rowsToTrain(result.folds, fold, result.plan.scheme);
}

Pipeline refit(const StudyResult& result, const Evaluation& evaluation, int fold, const Progress& progress)
{
    const Combination& combination = evaluation.combination;
    const Seed seed = seedFor(result.plan.seed, fold);
    const auto training = [&] { return result.cohort->data.subset(trainingRows(result, fold)); };
    const Settings settings = fold == noFold
                                  ? chooseSettings(combination, result.plan, training, nullptr, seed, progress)
                                  : evaluation.fits[fold].settings;
    return fitOn(training(), combination, result.plan, settings, seed, progress);
}

Pipeline refitCalibrated(const StudyResult& result, const Evaluation& evaluation, int fold, Calibrate calibrate,
                         const Progress& progress)
{
    Pipeline pipeline = refit(result, evaluation, fold, progress);
    Predictions unseen = evaluation.rows.subset(
        indicesWhere(evaluation.rows.size(), [&](int i) { return evaluation.rows.fold[i] != fold; }));
    if (pipeline.learner->learnsFromSessions)
        unseen = unseen.averaged(groupsOf(pick(result.cohort->data.session, unseen.row)));
    pipeline.calibration = fitCalibration(unseen.probabilities, unseen.truth, calibrate);
    return pipeline;
}

} // namespace nico
