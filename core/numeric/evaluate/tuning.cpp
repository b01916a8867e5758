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
    for (int i = 0; i < sizeOf(job.candidates); ++i) {
        const Settings& candidate = job.candidates[i];
        const Settings rest = job.learner.hasStagedPredictions ? candidate.with({{{"trees", 0.0}}}) : candidate;
        byRest[rest.describe()].push_back(i);
    }
    std::vector<std::vector<int>> families;
    for (auto& [rest, members] : byRest) {
        if (job.learner.hasStagedPredictions)
            std::ranges::sort(members, std::greater(), [&](int i) { return job.candidates[i].number("trees"); });
        families.push_back(members);
    }
    return families;
}

/// For each candidate of the family, its probabilities for `x`.
std::vector<Matrix> predictFamily(const TuningJob& job, const std::vector<int>& family, const TrainingSet& training,
                                  const Matrix& x, const Progress& progress)
{
    const Settings& largest = job.candidates[family.front()];
    const ModelPointer model = job.learner.fit(training, largest, job.seed, progress);
    if (!job.learner.hasStagedPredictions)
        return std::vector(family.size(), probabilitiesOf(*model, x, progress));
    std::vector<double> shares(family.size());
    std::ranges::transform(family, shares.begin(),
                           [&](int i) { return job.candidates[i].number("trees") / largest.number("trees"); });
    return dynamic_cast<const TreeEnsemble&>(*model).stagedProbabilities(x, shares);
}

void addValidationAucs(std::vector<double>& totals, const TuningJob& job, const Dataset& training,
                       const Dataset& validation, const Progress& progress)
{
    const Prepared prepared = prepare(training, job.preparation, job.seed, progress);
    const Dataset instances = job.preparation.summariseSessions ? summariseSessions(validation) : validation;
    const Matrix x = prepared.transform.apply(instances.x);
    const auto families = familiesOf(job);
    const auto scoreFamily = [&](int f) {
        auto probabilities = predictFamily(job, families[f], prepared.training, x, progress);
        for (int m = 0; m < sizeOf(probabilities); ++m)
            totals[families[f][m]] +=
                std::fmax(meanAuc({.truth = instances.y, .probabilities = std::move(probabilities[m])}), 0);
    };
    parallelFor(sizeOf(families), scoreFamily, progress.quiet());
}

/// The same share of each class's rows, with a floor so that a rare class is not lost.
Dataset stratifiedSample(const Dataset& data, double share, Seed seed)
{
    constexpr int minClassRows = 50;
    std::vector<int> rows;
    Random random(seed);
    for (auto members : groupsOf(data.y)) {
        const int wanted = std::max(minClassRows, static_cast<int>(std::ceil(share * sizeOf(members))));
        random.shuffle(members);
        rows.insert(rows.end(), members.begin(), members.begin() + std::min(sizeOf(members), wanted));
    }
    std::ranges::sort(rows);
    return data.subset(rows);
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
    const double share = job.learner.id == "svm" ? std::min(1.0 * svmTuningRows / training.rows(), 1.0) : 1;
    const Dataset searched = stratifiedSample(training, share, job.seed);

    std::vector<double> totals(job.candidates.size());
    if (validation) {
        addValidationAucs(totals, job, searched, *validation, progress);
    } else {
        const auto people = countPeople(training);
        if (const auto fewest = std::ranges::min_element(people); *fewest < 2)
            throw Error(ErrorKind::BadInput,
                        "Too few people are in class \"%1\" for tuning, which needs two besides the test people.",
                        training.classes[fewest - people.begin()]);
        const auto folds = stratifiedGroupFolds(searched.y, searched.person, tuningFolds, job.seed);
        for (const auto& [train, test] : splitsOf(folds))
            addValidationAucs(totals, job, searched.subset(train), searched.subset(test), progress);
    }
    return job.candidates[argMax(totals)];
}

} // namespace nico
