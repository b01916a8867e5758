#include "core/study/run/comparison.h"

#include "core/base/text/text.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/parallel.h"
#include "core/study/run/runner.h"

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

} // namespace

Findings findingsOf(const StudyResult& result, const Progress& progress)
{
    Findings findings;
    const auto ranking = result.ranking();
    if (ranking.front()->combination.protocol == Protocol::External)
        return findings;
    if (ranking.size() >= 3 && result.plan.testedParts() >= 3) {
        Samples blocks(ranking.front()->rowScores.byFold.size());
        for (const Evaluation* evaluation : ranking)
            for (int fold = 0; fold < sizeOf(blocks); ++fold)
                blocks[fold].push_back(evaluation->rowScores.byFold[fold][Metric::BalancedAccuracy]);
        findings.friedman = friedmanTest(blocks);
    }
    if (contains(result.plan.models, "logistic") && result.cohort->positive >= 0)
        findings.oddsRatios = oddsRatios(result.cohort->data, result.cohort->positive, progress);
    const auto knn =
        std::ranges::find(ranking, "knn", [](const Evaluation* one) { return one->combination.learner->id; });
    if (knn != ranking.end())
        findings.elbow = elbowOf(result, **knn, progress);
    return findings;
}

QString termOf(const Dataset& data, const OddsRatio& ratio)
{
    const Feature& feature = data.features[ratio.feature];
    if (ratio.category < 0)
        return toQt(feature.name);
    return tr("%1: %2 against %3")
        .arg(toQt(feature.name), toQt(feature.categories[ratio.category]), toQt(feature.categories[ratio.reference]));
}

} // namespace nico
