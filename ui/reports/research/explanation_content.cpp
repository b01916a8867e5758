#include "ui/reports/research/explanation_content.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "core/numeric/random.h"
#include "ui/reports/research/study_figures.h"

namespace nico {
namespace {

/// The features by falling size of these values, as many as a chart holds.
std::vector<int> largestFirst(const std::vector<double>& values, int limit = maxChartRows)
{
    auto order = indices(sizeOf(values));
    std::ranges::stable_sort(order, std::greater(), [&](int f) { return std::fmax(std::abs(values[f]), 0); });
    order.resize(std::min(sizeOf(order), limit));
    return order;
}

QStringList namesIn(const Explanation& explanation, const std::vector<int>& order)
{
    QStringList names;
    for (const int f : order)
        names << toQt(explanation.features[f].name);
    return names;
}

Plot barsOf(const Explanation& explanation, const QString& title, const QString& unit,
            const std::vector<double>& values)
{
    const auto order = largestFirst(values);
    return rankedBars(title, unit, namesIn(explanation, order), pick(values, order));
}

Plot beeswarmPlot(const Explanation& explanation)
{
    const auto order = largestFirst(explanation.meanAbsoluteShap());
    Plot plot = rankedBars(tr("SHAP summary"), tr("Change in probability"), namesIn(explanation, order), {});
    const auto dots = [](QColor colour, const QString& name) {
        return Series{Series::Style::Points, faded(colour, 0.6), {}, name, 5};
    };
    Series below = dots(theme::seriesColour(0), tr("Below the mean"));
    Series above = dots(theme::seriesColour(1), tr("Above the mean"));
    Series unordered = dots(theme::mutedInk, tr("Category or missing"));
    Random jitter(1);
    for (int i = 0; i < sizeOf(order); ++i) {
        const int f = order[i];
        std::vector<double> values(explanation.cases.size());
        std::ranges::transform(explanation.cases, values.begin(),
                               [&](const CaseExplanation& one) { return one.values[f]; });
        const double mean = summarise(values).mean;
        for (const CaseExplanation& one : explanation.cases) {
            const QPointF point(one.shap[f], sizeOf(order) - 1 - i + jitter.uniform(-0.28, 0.28));
            if (explanation.features[f].isCategory() || std::isnan(one.values[f]))
                unordered.points << point;
            else
                (one.values[f] > mean ? above : below).points << point;
        }
    }
    plot.series = {below, above, unordered};
    return plot;
}

/// One predictor's SHAP values, with a row and a colour for each of its categories.
Plot categoryPlot(const Explanation& explanation, int feature)
{
    QStringList names;
    for (const std::string& category : explanation.features[feature].categories)
        names << toQt(category);
    Plot plot = rankedBars(tr("SHAP by category, %1").arg(toQt(explanation.features[feature].name)),
                           tr("Change in probability"), names, {});
    plot.series.clear();
    Random jitter(1);
    for (int category = 0; category < names.size(); ++category) {
        plot.series.push_back({Series::Style::Points, faded(theme::seriesColour(category), 0.6), {}, {}, 5});
        for (const CaseExplanation& one : explanation.cases)
            if (one.values[feature] == static_cast<float>(category))
                plot.series.back().points
                    << QPointF(one.shap[feature], sizeOf(names) - 1 - category + jitter.uniform(-0.28, 0.28));
    }
    return plot;
}

/// Of the categorical predictors that matter most.
Figures categoryFigures(const Explanation& explanation)
{
    constexpr int mostShown = 6;
    Figures figures{.height = 0};
    for (const int f : largestFirst(explanation.meanAbsoluteShap())) {
        const int categories = sizeOf(explanation.features[f].categories);
        if (categories == 0 || categories > maxChartRows || sizeOf(figures.figures) == mostShown)
            continue;
        figures.figures.emplace_back(categoryPlot(explanation, f));
        figures.height = std::max(figures.height, heightForRows(categories));
    }
    return figures;
}

QString featureValueText(const Feature& feature, float value)
{
    if (std::isnan(value))
        return tr("missing");
    return feature.isCategory() ? toQt(feature.categories[static_cast<int>(value)]) : typedText(value, 4);
}

Plot personPlot(const Explanation& explanation)
{
    const CaseExplanation& person = *explanation.chosen;
    const auto order = largestFirst(person.shap);
    QStringList names = namesIn(explanation, order);
    for (int i = 0; i < sizeOf(order); ++i)
        names[i] = names[i] + u" = "_s + featureValueText(explanation.features[order[i]], person.values[order[i]]);
    return rankedBars(tr("Person %1: from %2 to %3")
                          .arg(person.name, formatPercent(person.baseline()), formatPercent(person.probability)),
                      tr("Change in probability"), names, pick(person.shap, order));
}

} // namespace

Blocks explanationBlocks(const Explanation& explanation)
{
    const auto meanShap = explanation.meanAbsoluteShap();
    std::vector<double> aucDrops(meanShap.size());
    std::ranges::transform(explanation.permutation, aucDrops.begin(), &Summary::mean);
    Figures figures{{beeswarmPlot(explanation), personPlot(explanation),
                     barsOf(explanation, tr("Permutation importance"), tr("AUC lost when shuffled"), aucDrops)},
                    2,
                    heightForRows(std::min(sizeOf(meanShap), maxChartRows)) + 20};
    Grid grid{{tr("Predictor"), tr("Mean size of SHAP"), tr("AUC lost when shuffled"), tr("Its SD")}};
    if (!explanation.treeImportance.empty()) {
        figures.figures.emplace_back(
            barsOf(explanation, tr("Tree importance"), tr("Share of the splits' gain"), explanation.treeImportance));
        grid.header << tr("Tree importance");
    }
    for (const int f : largestFirst(meanShap, sizeOf(meanShap))) {
        grid.rows.push_back({toQt(explanation.features[f].name), formatNumber(meanShap[f], 4),
                             formatNumber(aucDrops[f], 4), formatNumber(explanation.permutation[f].sd, 4)});
        if (!explanation.treeImportance.empty())
            grid.rows.back() << formatNumber(explanation.treeImportance[f], 4);
    }
    return {Heading{tr("Why %1 predicts \"%2\"")
                        .arg(explanation.model, labelOfValue(explanation.outcome, explanation.explainedClass))},
            Paragraph{tr("%1 people, each explained by the model that had not seen them. These are associations, and "
                         "not causes or advice. Tree importance favours predictors with many values.")
                          .arg(formatNumber(sizeOf(explanation.cases))),
                      Tone::Muted},
            figures, categoryFigures(explanation), grid};
}

} // namespace nico
