#include "core/numeric/learn/prepare/selection.h"

#include "core/numeric/learn/folds.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/prepare/lasso.h"
#include "core/numeric/learn/trees/tree.h"

namespace nico {
namespace {

void dropCollinear(std::vector<FeatureVerdict>& verdicts, const Matrix& x, const Encoder& encoder)
{
    const auto& outputs = encoder.outputs();
    const auto references = encoder.referenceOutputs(x);
    for (;;) {
        const auto columns = indicesWhere(
            sizeOf(outputs), [&](int c) { return verdicts[outputs[c].feature].kept && !contains(references, c); });
        const auto inflation = varianceInflation(x.pickColumns(columns));
        for (const int c : columns)
            verdicts[outputs[c].feature].vif = 0;
        for (int i = 0; i < sizeOf(columns); ++i) {
            double& vif = verdicts[outputs[columns[i]].feature].vif;
            vif = std::max(vif, inflation[i]);
        }
        if (std::ranges::max(inflation) <= largestVif || std::ranges::count(verdicts, true, &FeatureVerdict::kept) == 1)
            return;
        verdicts[outputs[columns[argMax(inflation)]].feature].kept = false;
    }
}

void judgeByLasso(std::vector<FeatureVerdict>& verdicts, const Dataset& training, const Matrix& x,
                  const Encoder& encoder, Seed seed, const Progress& progress)
{
    const auto folds = drawFolds(training.y, training.person, 5, seed);
    const int classes = sizeOf(training.classes);
    for (int label = classes == 2 ? 1 : 0; label < classes; ++label) {
        std::vector<double> isLabel(training.y.size());
        std::ranges::transform(training.y, isLabel.begin(), [&](int own) { return own == label; });
        const auto coefficients = crossValidatedLasso(x, isLabel, folds, progress);
        for (int c = 0; c < x.columns(); ++c) {
            FeatureVerdict& verdict = verdicts[encoder.outputs()[c].feature];
            verdict.score = std::max(verdict.score, std::abs(coefficients[c]));
            verdict.kept = verdict.score > 1e-9;
        }
    }
    if (std::ranges::none_of(verdicts, &FeatureVerdict::kept))
        verdicts[encoder.outputs().front().feature].kept = true;
    dropCollinear(verdicts, x, encoder);
}

void judgeByForest(std::vector<FeatureVerdict>& verdicts, const Dataset& training, Matrix x, const Encoder& encoder,
                   Seed seed, const Progress& progress)
{
    const Learner& forest = learnerNamed("forest");
    const ModelPointer model = forest.fit({std::move(x), training.y, std::vector<float>(training.classes.size(), 1)},
                                          forest.defaults, seed, progress);
    const auto shares = encoder.sharesByFeature(dynamic_cast<const TreeEnsemble&>(*model).importances());
    auto order = indices(sizeOf(shares));
    std::ranges::stable_sort(order, std::greater(), [&](int f) { return shares[f]; });
    double held = 0;
    for (const int f : order) {
        verdicts[f].score = shares[f];
        verdicts[f].kept = std::exchange(held, held + shares[f]) < importanceKept;
    }
}

} // namespace

std::vector<FeatureVerdict> selectFeatures(const Dataset& training, const Encoder& encoder, Selection selection,
                                           Seed seed, const Progress& progress)
{
    std::vector<FeatureVerdict> verdicts;
    verdicts.reserve(training.features.size());
    for (const Feature& feature : training.features)
        verdicts.push_back({feature.name});
    if (selection == Selection::Lasso)
        judgeByLasso(verdicts, training, encoder.apply(training.x), encoder, seed, progress);
    else
        judgeByForest(verdicts, training, encoder.apply(training.x), encoder, seed, progress);
    return verdicts;
}

std::vector<int> rowsWithinFences(const Dataset& training)
{
    constexpr int fewValues = 7;
    std::vector<char> outside(training.rows());
    for (int f = 0; f < training.x.columns(); ++f) {
        const auto column = training.x.column(f);
        const auto sorted = sortedValues(column);
        if (training.features[f].isCategory() || distinctIn(sorted) <= fewValues)
            continue;
        const double low = quantile(sorted, 0.25), high = quantile(sorted, 0.75), reach = 1.5 * (high - low);
        for (int r = 0; reach > 0 && r < training.rows(); ++r)
            outside[r] |= column[r] < low - reach || column[r] > high + reach;
    }
    const int classes = sizeOf(training.classes);
    const auto lost =
        tally(pick(training.y, indicesWhere(training.rows(), [&](int r) { return outside[r]; })), classes);
    const auto all = tally(training.y, classes);
    return indicesWhere(training.rows(),
                        [&](int r) { return !outside[r] || 2 * lost[training.y[r]] >= all[training.y[r]]; });
}

} // namespace nico
