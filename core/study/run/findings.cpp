#include "core/study/run/findings.h"

#include "core/base/text/text.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/parallel.h"
#include "core/study/data/leak_checks.h"
#include "core/study/run/explanation.h"
#include "core/study/run/runner.h"
#include "core/study/run/scoring.h"

namespace nico {
namespace {

std::vector<ElbowPoint> elbowOf(const StudyResult& result, const Evaluation& knn, const Progress& progress)
{
    const std::vector<int> choices{1, 3, 5, 7, 9, 11, 15, 21};
    const Decision decision = result.decision();
    Matrix errors(result.plan.testedParts(), sizeOf(choices));
    const auto tryFold = [&](int fold) {
        const Dataset tested = result.cohort->data.subset(testedRows(result, fold));
        const Pipeline pipeline = refit(result, knn, fold, progress.quiet());
        const auto probabilities = knnByNeighbours(*pipeline.model, pipeline.transform.apply(tested.x), choices);
        for (int i = 0; i < sizeOf(choices); ++i)
            for (int r = 0; r < tested.rows(); ++r)
                if (decision.classOf(probabilities[i].row(r)) != tested.y[r])
                    ++errors(fold, i);
    };
    parallelFor(errors.rows(), tryFold, progress);
    std::vector<ElbowPoint> elbow(choices.size());
    for (int i = 0; i < sizeOf(choices); ++i)
        elbow[i] = {choices[i], summarise(errors.column(i)).mean * errors.rows() / knn.rows.size()};
    return elbow;
}

std::vector<SubgroupScores> subgroupScoresOf(const StudyResult& result, const Evaluation& best,
                                             const Progress& progress)
{
    const Column& column = result.cohort->subgroups;
    const Predictions cases = result.cohort->casesIn(best.rows);
    std::vector<SubgroupScores> subgroups;
    for (int value = 0; value < column.labels.size(); ++value) {
        const Predictions own =
            cases.subset(indicesWhere(cases.size(), [&](int i) { return column.values[cases.row[i]] == value; }));
        if (own.size() == 0 || own.size() == cases.size())
            continue;
        ScoreSheet sheet = scoreSheet(own, result.decision());
        sheet.resamples = bootstrapScores({&own}, result.decision(), result.plan.seed, progress).front();
        subgroups.push_back(
            {u"%1 = %2"_s.arg(column.name, column.labels[value]), sizeOf(groupsOf(own.person)), std::move(sheet)});
    }
    return subgroups;
}

/// How far from chance the AUC of these values lies, for the class that they tell best.
double strengthAlone(const std::vector<float>& values, const Dataset& data)
{
    double strength = 0;
    std::vector<int> isOfClass(data.rows());
    for (int label = 0; label < sizeOf(data.classes); ++label) {
        std::ranges::transform(data.y, isOfClass.begin(), [&](int own) { return own == label; });
        strength = std::fmax(strength, std::abs(univariateAuc(values, isOfClass) - 0.5));
    }
    return strength;
}

/// What the model leans on most. Leaks that stand in for each other are missed by that, so those that are strong by
/// themselves are named too.
std::vector<Carrier> carriersOf(const StudyResult& result, const Evaluation& best, const Progress& progress)
{
    constexpr int mostNamed = 8;
    constexpr double shareOfLargest = 0.1, strongAlone = 0.3, strongByMissingness = 0.15;
    const Dataset& data = result.cohort->data;
    const auto [features, importances] = importancesOf(result, best, progress);
    std::vector<double> drops(data.features.size());
    for (int f = 0, own = 0; f < sizeOf(features); ++f) {
        // A model of sessions follows each of the cohort's features with its spread.
        own = std::max(indexOf(data.features, features[f]), own);
        drops[own] += std::fmax(importances[f].mean, 0);
    }
    auto order = indices(sizeOf(drops));
    std::ranges::stable_sort(order, std::greater(), [&](int f) { return drops[f]; });
    std::vector<Carrier> carriers;
    for (const int f : order) {
        auto values = data.x.column(f), missing = values;
        std::ranges::transform(values, missing.begin(), [](float value) { return std::isnan(value); });
        std::ranges::replace_if(
            values, [](float value) { return std::isnan(value); }, static_cast<float>(summarise(values).mean));
        const bool byMissingness = strengthAlone(missing, data) >= strongByMissingness;
        if (sizeOf(carriers) < mostNamed && (drops[f] >= shareOfLargest * drops[order.front()] || byMissingness ||
                                             strengthAlone(values, data) >= strongAlone))
            carriers.push_back({toQt(data.features[f].name), byMissingness});
    }
    return carriers;
}

/// The best, and one without balancing if there is one, since balancing shifts the intercept.
const Evaluation* logisticIn(const std::vector<const Evaluation*>& ranking)
{
    for (const bool takesBalanced : {false, true})
        for (const Evaluation* one : ranking)
            if (one->combination.learner->id == "logistic" &&
                (takesBalanced || one->combination.balance == Balance::None))
                return one;
    return nullptr;
}

} // namespace

Findings findingsOf(const StudyResult& result, const Progress& progress)
{
    Findings findings;
    const auto ranking = result.ranking();
    const Cohort& cohort = *result.cohort;
    findings.subgroups = subgroupScoresOf(result, *ranking.front(), progress);
    findings.baseline = BaselineTable::of(cohort.data);
    if (result.isExternal())
        return findings;
    if (result.headline.auc.value >= result.plan.preset->suspectAuc)
        findings.carriers = carriersOf(result, *ranking.front(), progress);
    if (ranking.size() >= 3 && result.plan.testedParts() >= 3) {
        Samples blocks(ranking.front()->rowScores.byFold.size());
        for (const Evaluation* evaluation : ranking)
            for (int fold = 0; fold < sizeOf(blocks); ++fold)
                blocks[fold].push_back(evaluation->rowScores.byFold[fold][Metric::BalancedAccuracy]);
        findings.friedman = friedmanTest(blocks);
    }
    if (const Evaluation* logistic = logisticIn(ranking); logistic && cohort.positive >= 0) {
        findings.oddsRatios = regress(cohort.data, cohort.positive, EffectKind::OddsRatio,
                                      codingsOf(cohort.data, result.plan.codings), progress);
        findings.equation = equationOf(result, *logistic, findings.oddsRatios, progress);
    }
    const auto knn =
        std::ranges::find(ranking, "knn", [](const Evaluation* one) { return one->combination.learner->id; });
    if (knn != ranking.end())
        findings.elbow = elbowOf(result, **knn, progress);
    return findings;
}

} // namespace nico
