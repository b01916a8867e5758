#include "core/study/run/explanation.h"

#include "core/base/text/json_text.h"
#include "core/numeric/evaluate/pipeline_shapley.h"
#include "core/numeric/learn/prepare/session_summary.h"
#include "core/numeric/learn/trees/tree.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"
#include "core/study/run/runner.h"

namespace nico {
namespace {

constexpr int backgroundRows = 24, shuffles = 5, closeOrders = 12, mostShuffledRows = 2000;

/// One fold's model, with the rows that it is explained on.
struct FoldView {
    Pipeline pipeline;
    Dataset tested;
    Matrix background;
};

std::vector<int> randomRows(int rows, int most, Random& random)
{
    auto picked = indices(rows);
    random.shuffle(picked);
    picked.resize(std::min(rows, most));
    return picked;
}

FoldView viewOf(const StudyResult& result, const Evaluation& evaluation, int fold, const Progress& progress)
{
    const auto unitsOf = [&](const std::vector<int>& rows) {
        const Dataset part = result.cohort->data.subset(rows);
        return evaluation.combination.learner->learnsFromSessions ? summariseSessions(part) : part;
    };
    Random random(seedFor(result.plan.seed, fold));
    const Matrix training = unitsOf(trainingRows(result, fold)).x;
    return {refit(result, evaluation, fold, progress), unitsOf(testedRows(result, fold)),
            training.pickRows(randomRows(training.rows(), backgroundRows, random))};
}

/// For each shuffle, the AUC that the fold loses with that feature shuffled.
std::vector<double> shuffleLosses(const FoldView& view, int feature, Seed seed, const Progress& progress)
{
    Random random(seed);
    const Dataset tested = view.tested.subset(randomRows(view.tested.rows(), mostShuffledRows, random));
    const auto aucOn = [&](const Matrix& x) {
        return meanAuc({.truth = tested.y, .probabilities = view.pipeline.predictUnits(x, progress)});
    };
    const double whole = aucOn(tested.x);
    Matrix x = tested.x;
    std::vector<double> losses;
    for (auto values = x.column(feature); sizeOf(losses) < shuffles; losses.push_back(whole - aucOn(x))) {
        random.shuffle(values);
        for (int r = 0; r < x.rows(); ++r)
            x(r, feature) = values[r];
    }
    return losses;
}

Json caseJson(const CaseExplanation& one)
{
    return {{"name", one.name}, {"probability", one.probability}, {"baseline", one.baseline()}, {"shap", one.shap}};
}

} // namespace

Explanation explain(const StudyResult& result, const Evaluation& evaluation, const ExplanationRequest& request,
                    const Progress& progress)
{
    if (evaluation.combination.protocol != Protocol::Grouped)
        fail(ErrorKind::Denied, tr("Only a model that this study fitted can be explained."));
    const Cohort& cohort = *result.cohort;
    const int label = !request.explainedClass.isEmpty() ? cohort.labelNamed(request.explainedClass)
                      : cohort.positive >= 0            ? cohort.positive
                                                        : sizeOf(cohort.data.classes) - 1;
    if (label < 0)
        fail(ErrorKind::BadInput, tr("There is no class \"%1\".").arg(request.explainedClass));
    std::vector<FoldView> views(result.plan.testedParts());
    parallelFor(
        sizeOf(views), [&](int fold) { views[fold] = viewOf(result, evaluation, fold, progress.quiet()); },
        progress.part(0, 0.2));
    Explanation explanation{evaluation.combination.label(), cohort.className(label), views.front().tested.features};

    // The fold and the row of each tested person's middle reading.
    std::vector<std::pair<const FoldView*, int>> candidates;
    for (const FoldView& view : views)
        for (const auto& rows : groupsOf(view.tested.person))
            candidates.emplace_back(&view, rows[rows.size() / 2]);
    const auto nameOfCase = [&](const auto& place) {
        return cohort.personName(place.first->tested.person[place.second]);
    };
    const auto explainRows = [&](const FoldView& view, const std::vector<int>& rows, int orders, const Progress& step) {
        const Matrix x = view.tested.x.pickRows(rows), p = view.pipeline.predictUnits(x, step);
        const Matrix shap =
            pipelineShapleyValues(view.pipeline, label, x, view.background, orders, result.plan.seed, step);
        std::vector<CaseExplanation> cases;
        cases.reserve(rows.size());
        for (int i = 0; i < x.rows(); ++i)
            cases.push_back({nameOfCase(std::pair(&view, rows[i])),
                             {x.row(i).begin(), x.row(i).end()},
                             {shap.row(i).begin(), shap.row(i).end()},
                             p(i, label)});
        return cases;
    };
    Random(result.plan.seed).shuffle(candidates);
    const auto wanted = request.person.isEmpty()
                            ? candidates.begin()
                            : std::ranges::find(candidates, folded(request.person),
                                                [&](const auto& place) { return folded(nameOfCase(place)); });
    if (wanted == candidates.end())
        fail(ErrorKind::BadInput, tr("\"%1\" is not among the people who were tested.").arg(request.person));
    explanation.chosen = explainRows(*wanted->first, {wanted->second}, closeOrders, progress.quiet()).front();
    explanation.cases.resize(std::min(sizeOf(candidates), request.people));
    const Progress ofCases = progress.part(0.2, 0.7);
    for (int fold = 0; fold < sizeOf(views); ++fold) {
        const auto members =
            indicesWhere(sizeOf(explanation.cases), [&](int i) { return candidates[i].first == &views[fold]; });
        std::vector<int> rows(members.size());
        std::ranges::transform(members, rows.begin(), [&](int i) { return candidates[i].second; });
        auto cases =
            explainRows(views[fold], rows, 1, ofCases.part(1.0 * fold / sizeOf(views), (fold + 1.0) / sizeOf(views)));
        for (int i = 0; i < sizeOf(members); ++i)
            explanation.cases[members[i]] = std::move(cases[i]);
    }

    explanation.permutation.resize(explanation.features.size());
    const auto shuffleFeature = [&](int f) {
        std::vector<double> losses;
        for (const FoldView& view : views)
            std::ranges::copy(shuffleLosses(view, f, result.plan.seed, progress), std::back_inserter(losses));
        explanation.permutation[f] = summarise(losses);
    };
    parallelFor(sizeOf(explanation.features), shuffleFeature, progress.part(0.7, 1));
    for (const FoldView& view : views) {
        const auto* trees = dynamic_cast<const TreeEnsemble*>(view.pipeline.model.get());
        if (!trees || view.pipeline.transform.pca)
            break;
        const auto shares = view.pipeline.transform.encoder.sharesByFeature(trees->importances());
        explanation.treeImportance.resize(shares.size());
        for (int f = 0; f < sizeOf(shares); ++f)
            explanation.treeImportance[f] += shares[f] / sizeOf(views);
    }
    return explanation;
}

std::vector<double> Explanation::meanShapSizes() const
{
    std::vector<double> sizes(features.size());
    for (const CaseExplanation& one : cases)
        for (int f = 0; f < sizeOf(sizes); ++f)
            sizes[f] += std::abs(one.shap[f]) / sizeOf(cases);
    return sizes;
}

Json Explanation::toJson() const
{
    Json json{{"model", model}, {"class", explainedClass}};
    const auto sizes = meanShapSizes();
    for (int f = 0; f < sizeOf(features); ++f)
        json["features"].push_back({{"name", features[f].name},
                                    {"mean_abs_shap", sizes[f]},
                                    {"permutation_importance", permutation[f].mean},
                                    {"tree_importance", treeImportance.empty() ? missingValue : treeImportance[f]}});
    json["person"] = caseJson(*chosen);
    for (const CaseExplanation& one : cases)
        json["people"].push_back(caseJson(one));
    return json;
}

} // namespace nico
