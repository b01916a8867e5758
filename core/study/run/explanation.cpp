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

constexpr int backgroundRows = 24, shuffles = 5, chosenPersonPermutations = 12, maxShuffledRows = 2000;

/// One fold's model, with the rows that it is explained on.
struct FoldModel {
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

FoldModel foldModelOf(const StudyResult& result, const Evaluation& evaluation, int fold, const Progress& progress)
{
    const auto instancesOf = [&](const std::vector<int>& rows) {
        const Dataset part = result.cohort->data.subset(rows);
        return evaluation.combination.learner->learnsFromSessions ? summariseSessions(part) : part;
    };
    Random random(seedFor(result.plan.seed, fold));
    const Matrix training = instancesOf(trainingRows(result, fold)).x;
    return {refit(result, evaluation, fold, progress), instancesOf(testedRows(result, fold)),
            training.pickRows(randomRows(training.rows(), backgroundRows, random))};
}

std::vector<FoldModel> foldModelsOf(const StudyResult& result, const Evaluation& evaluation, const Progress& progress)
{
    std::vector<FoldModel> models(result.plan.testedParts());
    parallelFor(
        sizeOf(models), [&](int fold) { models[fold] = foldModelOf(result, evaluation, fold, progress.quiet()); },
        progress);
    return models;
}

/// For each shuffle, the AUC that the fold loses with that feature shuffled.
std::vector<double> aucDrops(const FoldModel& model, int feature, Seed seed, const Progress& progress)
{
    Random random(seed);
    const Dataset tested = model.tested.subset(randomRows(model.tested.rows(), maxShuffledRows, random));
    const auto aucOn = [&](const Matrix& x) {
        return meanAuc({.truth = tested.y, .probabilities = model.pipeline.predictInstances(x, progress)});
    };
    const double unshuffled = aucOn(tested.x);
    Matrix x = tested.x;
    auto values = x.column(feature);
    std::vector<double> drops(shuffles);
    for (double& drop : drops) {
        random.shuffle(values);
        for (int r = 0; r < x.rows(); ++r)
            x(r, feature) = values[r];
        drop = unshuffled - aucOn(x);
    }
    return drops;
}

std::vector<Summary> permutationImportances(const std::vector<FoldModel>& models, Seed seed, const Progress& progress)
{
    std::vector<Summary> importances(models.front().tested.features.size());
    const auto permuteFeature = [&](int f) {
        std::vector<double> drops;
        for (const FoldModel& model : models)
            std::ranges::copy(aucDrops(model, f, seed, progress), std::back_inserter(drops));
        importances[f] = summarise(drops);
    };
    parallelFor(sizeOf(importances), permuteFeature, progress);
    return importances;
}

/// The mean over the folds; empty unless the model is made of trees that read the features themselves.
std::vector<double> treeImportances(const std::vector<FoldModel>& models)
{
    std::vector<double> importances(models.front().tested.features.size());
    for (const FoldModel& model : models) {
        const auto* trees = dynamic_cast<const TreeEnsemble*>(model.pipeline.model.get());
        if (!trees || model.pipeline.transform.pca)
            return {};
        const auto shares = model.pipeline.transform.encoder.sharesByFeature(trees->importances());
        for (int f = 0; f < sizeOf(shares); ++f)
            importances[f] += shares[f] / sizeOf(models);
    }
    return importances;
}

int labelToExplain(const Cohort& cohort, const QString& className)
{
    if (className.isEmpty())
        return cohort.positive >= 0 ? cohort.positive : sizeOf(cohort.data.classes) - 1;
    const int label = cohort.labelNamed(className);
    if (label < 0)
        fail(ErrorKind::BadInput, tr("There is no class \"%1\".").arg(className));
    return label;
}

/// A tested person, by their middle row.
struct TestedCase {
    int fold;
    int row;
    QString name;
};

std::vector<TestedCase> shuffledCases(const Cohort& cohort, const std::vector<FoldModel>& models, Seed seed)
{
    std::vector<TestedCase> cases;
    for (int fold = 0; fold < sizeOf(models); ++fold) {
        const std::vector<int>& person = models[fold].tested.person;
        for (const auto& rows : groupsOf(person))
            cases.push_back(
                {.fold = fold, .row = rows[rows.size() / 2], .name = cohort.personName(person[rows.front()])});
    }
    Random(seed).shuffle(cases);
    return cases;
}

/// `cases` are all of this fold.
std::vector<CaseExplanation> explainCases(const FoldModel& model, const std::vector<TestedCase>& cases, int label,
                                          int permutationPairs, Seed seed, const Progress& progress)
{
    std::vector<int> rows(cases.size());
    std::ranges::transform(cases, rows.begin(), &TestedCase::row);
    const Matrix x = model.tested.x.pickRows(rows), p = model.pipeline.predictInstances(x, progress);
    const Matrix shap =
        pipelineShapleyValues(model.pipeline, label, x, model.background, permutationPairs, seed, progress);
    std::vector<CaseExplanation> explained(cases.size());
    for (int i = 0; i < x.rows(); ++i)
        explained[i] = {.name = cases[i].name,
                        .values = {x.row(i).begin(), x.row(i).end()},
                        .shap = {shap.row(i).begin(), shap.row(i).end()},
                        .probability = p(i, label)};
    return explained;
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
    const int label = labelToExplain(cohort, request.explainedClass);
    const Seed seed = result.plan.seed;
    const auto models = foldModelsOf(result, evaluation, progress.part(0, 0.2));
    Explanation explanation{.model = evaluation.combination.label(),
                            .outcome = cohort.roles.target,
                            .explainedClass = cohort.className(label),
                            .features = models.front().tested.features};

    const auto cases = shuffledCases(cohort, models, seed);
    const auto chosen = std::ranges::find_if(cases, [&](const TestedCase& one) {
        return request.person.isEmpty() || folded(one.name) == folded(request.person);
    });
    if (chosen == cases.end())
        fail(ErrorKind::BadInput, tr("\"%1\" is not among the people who were tested.").arg(request.person));
    explanation.chosen =
        explainCases(models[chosen->fold], {*chosen}, label, chosenPersonPermutations, seed, progress.quiet()).front();

    explanation.cases.resize(std::min(sizeOf(cases), request.people));
    for (int fold = 0; fold < sizeOf(models); ++fold) {
        const auto members = indicesWhere(sizeOf(explanation.cases), [&](int i) { return cases[i].fold == fold; });
        const Progress step = progress.part(0.2, 0.7).part(1.0 * fold / sizeOf(models), (fold + 1.0) / sizeOf(models));
        auto explained = explainCases(models[fold], pick(cases, members), label, 1, seed, step);
        for (int i = 0; i < sizeOf(members); ++i)
            explanation.cases[members[i]] = std::move(explained[i]);
    }
    explanation.permutation = permutationImportances(models, seed, progress.part(0.7, 1));
    explanation.treeImportance = treeImportances(models);
    return explanation;
}

std::pair<std::vector<Feature>, std::vector<Summary>>
importancesOf(const StudyResult& result, const Evaluation& evaluation, const Progress& progress)
{
    const auto models = foldModelsOf(result, evaluation, progress.part(0, 0.4));
    return {models.front().tested.features, permutationImportances(models, result.plan.seed, progress.part(0.4, 1))};
}

std::vector<double> Explanation::meanAbsoluteShap() const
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
    const auto sizes = meanAbsoluteShap();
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
