#include "ui/reports/research/explanation_content.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "core/numeric/random.h"
#include "ui/reports/research/study_figures.h"

namespace nico {
namespace {

/// The features by falling size of these values, as many as a chart holds.
std::vector<int> largestFirst(const std::vector<double>& values, int most = mostChartRows)
{
    auto order = indices(sizeOf(values));
    std::ranges::stable_sort(order, std::greater(), [&](int f) { return std::fmax(std::abs(values[f]), 0); });
    order.resize(std::min(sizeOf(order), most));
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

Plot summaryPlot(const Explanation& explanation)
{
    const auto order = largestFirst(explanation.meanShapSizes());
    Plot plot = rankedBars(tr("SHAP summary"), tr("Change in probability"), namesIn(explanation, order), {});
    const auto dots = [](QColor colour, const QString& name) {
        return Series{Series::Style::Points, faded(colour, 0.6), {}, name, 5};
    };
    plot.series = {dots(theme::seriesColour(0), tr("Below the mean")),
                   dots(theme::seriesColour(1), tr("Above the mean")),
                   dots(theme::mutedInk, tr("Category or missing"))};
    Random jitter(1);
    for (int i = 0; i < sizeOf(order); ++i) {
        const int f = order[i];
        std::vector<double> values(explanation.cases.size());
        std::ranges::transform(explanation.cases, values.begin(),
                               [&](const CaseExplanation& one) { return one.values[f]; });
        const double mean = summarise(values).mean;
        for (const CaseExplanation& one : explanation.cases)
            plot.series[explanation.features[f].isCategory() || std::isnan(one.values[f]) ? 2 : one.values[f] > mean]
                    .points
                << QPointF(one.shap[f], sizeOf(order) - 1 - i + jitter.uniform(-0.28, 0.28));
    }
    return plot;
}

Plot personPlot(const Explanation& explanation)
{
    const CaseExplanation& person = *explanation.chosen;
    const auto order = largestFirst(person.shap);
    QStringList names = namesIn(explanation, order);
    for (int i = 0; i < sizeOf(order); ++i) {
        const Feature& feature = explanation.features[order[i]];
        const float value = person.values[order[i]];
        names[i] = names[i].left(20) + u" = "_s +
                   (std::isnan(value)      ? tr("missing")
                    : feature.isCategory() ? toQt(feature.categories[static_cast<int>(value)])
                                           : typedText(value, 4));
    }
    return rankedBars(tr("Person %1: from %2 to %3")
                          .arg(person.name, formatPercent(person.baseline()), formatPercent(person.probability)),
                      tr("Change in probability"), names, pick(person.shap, order));
}

} // namespace

Blocks explanationBlocks(const Explanation& explanation)
{
    const auto sizes = explanation.meanShapSizes();
    std::vector<double> losses(sizes.size());
    std::ranges::transform(explanation.permutation, losses.begin(), &Summary::mean);
    Figures figures{{summaryPlot(explanation), personPlot(explanation),
                     barsOf(explanation, tr("Permutation importance"), tr("AUC lost when shuffled"), losses)},
                    2,
                    heightForRows(std::min(sizeOf(sizes), mostChartRows)) + 20};
    Grid grid{{tr("Predictor"), tr("Mean size of SHAP"), tr("AUC lost when shuffled"), tr("Its SD")}};
    if (!explanation.treeImportance.empty()) {
        figures.figures.emplace_back(
            barsOf(explanation, tr("Tree importance"), tr("Share of the splits' gain"), explanation.treeImportance));
        grid.header << tr("Tree importance");
    }
    for (const int f : largestFirst(sizes, sizeOf(sizes))) {
        grid.rows.push_back({toQt(explanation.features[f].name), formatNumber(sizes[f], 4), formatNumber(losses[f], 4),
                             formatNumber(explanation.permutation[f].sd, 4)});
        if (!explanation.treeImportance.empty())
            grid.rows.back() << formatNumber(explanation.treeImportance[f], 4);
    }
    return {Heading{tr("Why %1 predicts \"%2\"").arg(explanation.model, explanation.explainedClass)},
            Paragraph{tr("%1 people, each explained by the model that had not seen them. These are associations, and "
                         "not causes or "
                         "advice. Tree importance favours predictors with many values.")
                          .arg(formatNumber(sizeOf(explanation.cases))),
                      Tone::Muted},
            figures, grid};
}

} // namespace nico
