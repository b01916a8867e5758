#include "ui/reports/research/exploration_content.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "ui/reports/research/baseline_content.h"
#include "ui/reports/research/number_formats.h"
#include "ui/reports/research/study_figures.h"

#include <ranges>

namespace nico {
namespace {

QString previewOf(const Column& column)
{
    constexpr int maxShown = 8;
    if (!column.problem.isEmpty())
        return column.problem;
    const Summary summary = summarise(column.values);
    if (column.hasLabels() || summary.count == 0)
        return column.labels.mid(0, maxShown).join(u", ").simplified().left(longestLine) +
               (column.labels.size() > maxShown ? u", …"_s : QString());
    const auto shown = [&](double value) {
        return column.type == ColumnType::Date ? column.textAt(indexOf(column.values, value))
                                               : typedText(value, value == std::round(value) ? 15 : 5);
    };
    const QString range = tr("%1 to %2").arg(shown(summary.lowest), shown(summary.highest));
    return column.type == ColumnType::Date ? range : tr("%1, mean %2").arg(range, typedText(summary.mean, 5));
}

Plot histogramOf(const Cohort& cohort, int feature, const Samples& byClass)
{
    constexpr int usualBins = 16;
    const Summary all = summarise(std::views::join(byClass));
    const auto isInteger = [](double value) { return value == std::round(value); };
    const bool areIntegers = std::ranges::all_of(std::views::join(byClass), isInteger);
    const double span = all.highest - all.lowest;
    const double width = areIntegers || span == 0 ? std::ceil((span + 1) / usualBins) : span / usualBins * 1.0001;
    const double start = all.lowest - (areIntegers ? 0.5 : 0);
    Plot plot{cohort.roles.features[feature], {}, {tr("% of the class")}};
    for (int k = 0; k < sizeOf(byClass) && all.count > 0; ++k) {
        QList<QPointF> tops;
        for (int bin = 0; start + bin * width <= all.highest; ++bin)
            tops << QPointF(start + (bin + 0.5) * width, 0);
        for (const double value : byClass[k])
            tops[std::min(static_cast<int>((value - start) / width), sizeOf(tops) - 1)].ry() +=
                100.0 / sizeOf(byClass[k]);
        // Each class's outline has its own dashes, for readers to whom the fills look alike.
        Series outline{Series::Style::Line, classColour(cohort, k), {}, classLabels(cohort)[k], 1.4};
        for (const QPointF& top : tops)
            outline.points << top - QPointF(width / 2, 0) << top + QPointF(width / 2, 0);
        plot.series.push_back({Series::Style::Area, faded(outline.colour, 0.16), barOutline(tops, width)});
        plot.series.push_back(std::move(outline));
    }
    return plot;
}

Plot tracesOf(const Cohort& cohort, int feature, const Samples& traces)
{
    Plot plot{cohort.roles.features[feature], {tr("Row of the session")}, {tr("Class mean")}};
    for (int k = 0; k < sizeOf(traces); ++k) {
        plot.series.push_back({Series::Style::Line, classColour(cohort, k), {}, classLabels(cohort)[k]});
        for (int i = 0; i < sizeOf(traces[k]); ++i)
            plot.series.back().points << QPointF(i + 1, traces[k][i]);
    }
    return plot;
}

Blocks correlationBlocks(const Exploration& exploration)
{
    const int count = sizeOf(exploration.numbers);
    if (count < 2)
        return {};
    QStringList names;
    for (const int f : exploration.numbers)
        names << exploration.cohort->roles.features[f];
    HeatMap map{
        tr("Pearson's r; * marks p < 0.05"), {.categories = names}, {.categories = names}, Matrix(count, count)};
    std::vector<std::pair<double, QStringList>> pairs;
    for (int a = 0; a < count; ++a) {
        for (int b = 0; b < count; ++b) {
            const auto& [r, df, p] = exploration.correlations[a * count + b];
            map.shades(a, b) = static_cast<float>(r);
            map.texts << formatNumber(r, 2) + (a != b && p < 0.05 ? u"*"_s : QString());
            if (a < b)
                pairs.emplace_back(std::fmax(std::abs(r), 0),
                                   QStringList{names[a], names[b], formatNumber(r, 3), formatPValue(p)});
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), [](const auto& pair) { return pair.first; });
    Grid grid{{tr("Predictor"), tr("With"), u"r"_s, u"p"_s}, {}, 2};
    for (const auto& [size, cells] : pairs)
        grid.rows.push_back(cells);
    return {Heading{tr("Correlations")}, Figures{{map}, 1, 170 + 24 * count}, grid};
}

Plot varianceFigure(const std::vector<double>& shares)
{
    QList<QPointF> individual, cumulative;
    for (int i = 0; i < sizeOf(shares); ++i) {
        individual << QPointF(i + 1, 100 * shares[i]);
        cumulative << QPointF(i + 1, 100 * shares[i] + (i > 0 ? cumulative.back().y() : 0));
    }
    return {tr("Variance by principal component"),
            {tr("Component")},
            {u"%"_s, std::pair(0.0, 102.0)},
            {{Series::Style::Area, faded(theme::accent, 0.6), barOutline(individual, 0.7), tr("Its own")},
             {Series::Style::Line, theme::seriesColour(1), cumulative, tr("Cumulative")}}};
}

} // namespace

Grid columnGrid(const Table& table)
{
    Grid grid{{tr("Column"), tr("Type"), tr("Missing"), tr("Values")}, {}, 4};
    for (const Column& column : table.columns)
        grid.rows.push_back(
            {column.name,
             PerValue<ColumnType, QString>{{tr("number"), tr("category"), tr("date"), tr("text")}}[column.type],
             formatPercent(1.0 * column.missingCount() / table.rows(), 1),
             (column.description.isEmpty() ? QString() : column.description + u": "_s) + previewOf(column)});
    return grid;
}

Grid firstRowsGrid(const Table& table, const std::vector<int>& columns)
{
    constexpr int mostRows = 200, mostColumns = 200;
    Grid grid{.rows = std::vector<QStringList>(std::min(table.rows(), mostRows))};
    for (const int c : std::span(columns).first(std::min(sizeOf(columns), mostColumns))) {
        grid.header << table.columns[c].name;
        for (int r = 0; r < sizeOf(grid.rows); ++r)
            grid.rows[r] << table.columns[c].idAt(r).simplified().left(longestLine);
    }
    grid.textColumns = sizeOf(grid.header);
    return grid;
}

Document explorationReport(const Exploration& exploration)
{
    const Cohort& cohort = *exploration.cohort;
    Figures histograms{.columns = 3, .height = 230}, traces = histograms;
    for (const int f : exploration.numbers) {
        const Baseline& baseline = exploration.baseline.features[f];
        if (!baseline.isCounted())
            histograms.figures.emplace_back(histogramOf(cohort, f, baseline.values));
        if (!exploration.traces[f].empty())
            traces.figures.emplace_back(tracesOf(cohort, f, exploration.traces[f]));
    }
    Blocks blocks = Blocks{Heading{tr("Baseline table")}} + baselineBlocks(exploration.baseline, classLabels(cohort));
    if (!histograms.figures.empty())
        blocks << Heading{tr("Histograms by class")} << histograms;
    if (!traces.figures.empty())
        blocks << Heading{tr("Traces by class")} << traces;
    blocks << correlationBlocks(exploration) << Heading{tr("PCA")}
           << Figures{{varianceFigure(exploration.varianceShares)}, 2, 260};
    return {.title = tr("A look at the cohort"),
            .issuer = tr("Nicoscope study"),
            .subject = cohort.sourceName,
            .simulated = cohort.simulated,
            .blocks = blocks};
}

} // namespace nico
