#include "core/numeric/learn/prepare/selection.h"

#include "core/numeric/learn/folds.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/prepare/lasso.h"
#include "core/numeric/learn/trees/tree.h"

namespace nico {
namespace {

void dropCollinear(std::vector<FeatureScore>& featureScores, const Matrix& x, const Encoder& encoder)
{
    const auto& outputs = encoder.outputs();
    const auto references = encoder.referenceOutputs(x);
    for (;;) {
        const auto columns = indicesWhere(
            sizeOf(outputs), [&](int c) { return featureScores[outputs[c].feature].kept && !contains(references, c); });
        const auto inflation = varianceInflation(x.pickColumns(columns));
        for (const int c : columns)
            featureScores[outputs[c].feature].vif = 0;
        for (int i = 0; i < sizeOf(columns); ++i) {
            double& vif = featureScores[outputs[columns[i]].feature].vif;
            vif = std::max(vif, inflation[i]);
        }
        if (std::ranges::max(inflation) <= maxVif || std::ranges::count(featureScores, true, &FeatureScore::kept) == 1)
            return;
        featureScores[outputs[columns[argMax(inflation)]].feature].kept = false;
    }
}

void selectByLasso(std::vector<FeatureScore>& featureScores, const Dataset& training, const Matrix& x,
                   const Encoder& encoder, Seed seed, const Progress& progress)
{
    constexpr int lassoFolds = 5;
    const auto folds = stratifiedGroupFolds(training.y, training.person, lassoFolds, seed);
    const int classes = sizeOf(training.classes);
    for (int label = classes == 2 ? 1 : 0; label < classes; ++label) {
        std::vector<double> isLabel(training.y.size());
        std::ranges::transform(training.y, isLabel.begin(), [&](int own) { return own == label; });
        const auto coefficients = crossValidatedLasso(x, isLabel, folds, progress);
        for (int c = 0; c < x.columns(); ++c) {
            FeatureScore& feature = featureScores[encoder.outputs()[c].feature];
            feature.score = std::max(feature.score, std::abs(coefficients[c]));
            feature.kept = feature.score > 1e-9;
        }
    }
    if (std::ranges::none_of(featureScores, &FeatureScore::kept))
        featureScores[encoder.outputs().front().feature].kept = true;
    dropCollinear(featureScores, x, encoder);
}

void selectByForest(std::vector<FeatureScore>& featureScores, const Dataset& training, Matrix x, const Encoder& encoder,
                    Seed seed, const Progress& progress)
{
    const Learner& forest = learnerNamed("forest");
    const ModelPointer model = forest.fit({std::move(x), training.y, std::vector<float>(training.classes.size(), 1)},
                                          forest.defaults, seed, progress);
    const auto shares = encoder.sharesByFeature(dynamic_cast<const TreeEnsemble&>(*model).importances());
    auto order = indices(sizeOf(shares));
    std::ranges::stable_sort(order, std::greater(), [&](int f) { return shares[f]; });
    double cumulative = 0;
    for (const int f : order) {
        featureScores[f].score = shares[f];
        featureScores[f].kept = cumulative < importanceKept;
        cumulative += shares[f];
    }
}

} // namespace

std::vector<FeatureScore> selectFeatures(const Dataset& training, const Encoder& encoder, Selection selection,
                                         Seed seed, const Progress& progress)
{
    std::vector<FeatureScore> featureScores;
    featureScores.reserve(training.features.size());
    for (const Feature& feature : training.features)
        featureScores.push_back({feature.name});
    if (selection == Selection::Lasso)
        selectByLasso(featureScores, training, encoder.apply(training.x), encoder, seed, progress);
    else
        selectByForest(featureScores, training, encoder.apply(training.x), encoder, seed, progress);
    return featureScores;
}

std::vector<int> rowsWithoutOutliers(const Dataset& training)
{
    constexpr int fewValues = 7;
    std::vector<char> isOutlier(training.rows());
    for (int f = 0; f < training.x.columns(); ++f) {
        const auto column = training.x.column(f);
        const auto sorted = sortedValues(column);
        if (training.features[f].isCategory() || distinctIn(sorted) <= fewValues)
            continue;
        const double low = quantile(sorted, 0.25), high = quantile(sorted, 0.75), fence = 1.5 * (high - low);
        if (fence == 0)
            continue;
        for (int r = 0; r < training.rows(); ++r)
            if (column[r] < low - fence || column[r] > high + fence)
                isOutlier[r] = true;
    }
    const int classes = sizeOf(training.classes);
    const auto lost =
        tally(pick(training.y, indicesWhere(training.rows(), [&](int r) { return isOutlier[r]; })), classes);
    const auto all = tally(training.y, classes);
    return indicesWhere(training.rows(),
                        [&](int r) { return !isOutlier[r] || 2 * lost[training.y[r]] >= all[training.y[r]]; });
}

} // namespace nico
