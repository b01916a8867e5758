#include "core/numeric/evaluate/tuning.h"

#include "core/numeric/evaluate/metrics.h"
#include "core/numeric/learn/folds.h"
#include "core/numeric/learn/prepare/session_summary.h"
#include "core/numeric/learn/trees/tree.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"

namespace nico {
namespace {

/// Candidates that one fit can serve: those that differ only in the number of trees. The largest comes first.
std::vector<std::vector<int>> familiesOf(const TuningJob& job)
{
    std::map<std::string, std::vector<int>> byRest;
    for (int i = 0; i < sizeOf(job.candidates); ++i)
        byRest[job.candidates[i].with(job.learner.growsInStages ? Settings{{{"trees", 0.0}}} : Settings()).describe()]
            .push_back(i);
    std::vector<std::vector<int>> families;
    for (auto& [rest, members] : byRest) {
        if (job.learner.growsInStages)
            std::ranges::sort(members, std::greater(), [&](int i) { return job.candidates[i].number("trees"); });
        families.push_back(members);
    }
    return families;
}

void addScores(std::vector<double>& totals, const TuningJob& job, const Dataset& training, const Dataset& held,
               const Progress& progress)
{
    const Prepared prepared = prepare(training, job.preparation, job.seed, progress);
    const Dataset units = job.preparation.summariseSessions ? summariseSessions(held) : held;
    const Matrix x = prepared.transform.apply(units.x);
    const auto families = familiesOf(job);
    const auto scoreFamily = [&](int f) {
        const Settings& largest = job.candidates[families[f].front()];
        const ModelPointer model = job.learner.fit(prepared.training, largest, job.seed, progress);
        std::vector<double> shares;
        for (const int i : families[f])
            shares.push_back(job.learner.growsInStages ? job.candidates[i].number("trees") / largest.number("trees")
                                                       : 1);
        auto answers = job.learner.growsInStages
                           ? dynamic_cast<const TreeEnsemble&>(*model).stagedProbabilities(x, shares)
                           : std::vector(shares.size(), probabilitiesOf(*model, x, progress));
        for (int m = 0; m < sizeOf(shares); ++m)
            totals[families[f][m]] += std::fmax(meanAuc({.truth = units.y, .probabilities = std::move(answers[m])}), 0);
    };
    parallelFor(sizeOf(families), scoreFamily, progress.quiet());
}

} // namespace

std::vector<Settings> gridOf(const std::map<std::string, std::vector<Settings::Value>>& choices)
{
    std::vector<Settings> grid(1);
    for (const auto& [name, values] : choices) {
        std::vector<Settings> longer;
        for (const Settings& start : grid)
            for (const Settings::Value& value : values)
                longer.push_back(start.with({{{name, value}}}));
        grid = std::move(longer);
    }
    return grid;
}

Settings tune(const TuningJob& job, const Dataset& training, const Dataset* validation, const Progress& progress)
{
    // An even share of each class's rows, so that a rare class is not lost.
    std::vector<int> rows;
    Random random(job.seed);
    const double share = job.learner.id == "svm" ? std::min(1.0 * svmTuningRows / training.rows(), 1.0) : 1;
    for (auto members : groupsOf(training.y)) {
        constexpr int fewestRows = 50;
        random.shuffle(members);
        members.resize(
            std::min(sizeOf(members), std::max(fewestRows, static_cast<int>(std::ceil(share * sizeOf(members))))));
        rows.insert(rows.end(), members.begin(), members.end());
    }
    std::ranges::sort(rows);
    const Dataset searched = training.subset(rows);

    std::vector<double> totals(job.candidates.size());
    if (validation) {
        addScores(totals, job, searched, *validation, progress);
    } else {
        const auto people = countPeople(training);
        if (const auto fewest = std::ranges::min_element(people); *fewest < 2)
            throw Error(ErrorKind::BadInput,
                        "Too few people are in class \"%1\" for tuning, which needs two besides the test people.",
                        training.classes[fewest - people.begin()]);
        const auto folds = drawFolds(searched.y, searched.person, tuningFolds, job.seed);
        for (const auto& held : groupsOf(folds)) {
            const auto others = indicesWhere(searched.rows(), [&](int r) { return folds[r] != folds[held.front()]; });
            addScores(totals, job, searched.subset(others), searched.subset(held), progress);
        }
    }
    return job.candidates[argMax(totals)];
}

} // namespace nico
