#include "ui/reports/research/study_figures.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

constexpr std::pair unitRange(0.0, 1.005);
constexpr int maxAxisLabel = 36;

/// A few hundred of the sweep's entries draw the same line as all of them.
ThresholdSweep thinned(const ThresholdSweep& sweep)
{
    auto kept = indicesWhere(sizeOf(sweep), [stride = sizeOf(sweep) / 400 + 1](int i) { return i % stride == 0; });
    kept.push_back(sizeOf(sweep) - 1);
    return pick(sweep, kept);
}

/// The observed share against the mean probability, in about ten groups of equal size.
QList<QPointF> calibrationPoints(const ThresholdSweep& sweep)
{
    const double groupSize = std::max(sweep.back().cases() / 10.0, 15.0);
    QList<QPointF> points;
    double cases = 0, positives = 0, predicted = 0;
    for (int i = 1; i < sizeOf(sweep); ++i) {
        const int count = sweep[i].cases() - sweep[i - 1].cases();
        cases += count;
        positives += sweep[i].truePositives - sweep[i - 1].truePositives;
        predicted += 1.0 * count * sweep[i].threshold;
        if (cases >= groupSize || (i + 1 == sizeOf(sweep) && 2 * cases >= groupSize)) {
            points << QPointF(predicted / cases, positives / cases);
            cases = positives = predicted = 0;
        }
    }
    return points;
}

/// Vickers and Elkin's net benefit of acting on those at or above each threshold.
QList<QPointF> netBenefit(const ThresholdSweep& sweep)
{
    const double cases = sweep.back().cases();
    QList<QPointF> points;
    for (int percent = 1; percent <= 90; ++percent) {
        const double threshold = percent / 100.0;
        const ThresholdCounts& at =
            *std::prev(std::ranges::upper_bound(sweep, threshold, std::greater(), &ThresholdCounts::threshold));
        points << QPointF(threshold, (at.truePositives - at.falsePositives * threshold / (1 - threshold)) / cases);
    }
    return points;
}

Series curveOf(Curve curve, const ThresholdSweep& sweep, const QString& name, QColor colour)
{
    Series series{.style = Series::Style::Line, .colour = colour, .name = name};
    const auto recallAt = [&](const ThresholdCounts& at) {
        return 1.0 * at.truePositives / sweep.back().truePositives;
    };
    switch (curve) {
    case Curve::Roc:
        series.name = tr("%1, AUC %2").arg(name, formatNumber(areaUnderRoc(sweep), 2));
        for (const ThresholdCounts& at : thinned(sweep))
            series.points << QPointF(1.0 * at.falsePositives / sweep.back().falsePositives, recallAt(at));
        break;
    case Curve::PrecisionRecall:
        for (const ThresholdCounts& at : thinned(sweep))
            series.points << QPointF(recallAt(at), 1.0 * at.truePositives / at.cases());
        break;
    case Curve::Calibration:
        series.points = calibrationPoints(sweep);
        break;
    case Curve::Decision:
        series.points = netBenefit(sweep);
        break;
    }
    return series;
}

/// The axes, and what no skill would give at this prevalence.
Plot curveAxes(Curve curve, const QString& subject, double prevalence)
{
    Series reference{Series::Style::DashedLine, theme::mutedInk, {{0, 0}, {1, 1}}, {}, 1};
    switch (curve) {
    case Curve::Roc:
        return {tr("ROC, %1").arg(subject),
                {tr("1 − specificity"), unitRange},
                {tr("Sensitivity"), unitRange},
                {reference}};
    case Curve::Calibration:
        return {tr("Calibration, %1").arg(subject),
                {tr("Predicted probability"), unitRange},
                {tr("Observed share"), unitRange},
                {reference}};
    case Curve::PrecisionRecall:
        reference.points = {{0, prevalence}, {1, prevalence}};
        return {tr("Precision and recall, %1").arg(subject),
                {tr("Recall"), unitRange},
                {tr("Precision"), unitRange},
                {reference}};
    case Curve::Decision:
        break;
    }
    reference.points.clear();
    reference.name = tr("Act on everyone");
    for (int percent = 0; percent <= 90; ++percent)
        reference.points << QPointF(percent / 100.0, prevalence - (1 - prevalence) * percent / (100 - percent));
    return {tr("Decision curve, %1").arg(subject),
            {tr("Threshold probability"), std::pair(0.0, 0.9)},
            {tr("Net benefit"), std::pair(-prevalence / 5, 1.1 * prevalence)},
            {reference}};
}

double prevalenceOf(const Predictions& predictions, int label)
{
    return 1.0 * std::ranges::count(predictions.truth, label) / predictions.size();
}

Axis rowsFromTheTop(QStringList names)
{
    std::ranges::reverse(names);
    for (QString& name : names)
        if (name.size() > maxAxisLabel)
            name = name.left(maxAxisLabel - 1) + u'…';
    return {.categories = names};
}

QStringList rankedLabels(const StudyResult& result)
{
    QStringList labels;
    for (const Evaluation* evaluation : result.ranking())
        labels << evaluation->combination.label();
    return labels;
}

} // namespace

QStringList classLabels(const Cohort& cohort)
{
    QStringList labels;
    for (int label = 0; label < sizeOf(cohort.data.classes); ++label) {
        const QString name = cohort.className(label);
        const auto level = cohort.clinicBanding ? levelNamed(name) : std::nullopt;
        if (level)
            labels << labelOf(*level);
        else
            labels << (name[0].isDigit() ? u"%1 = %2"_s.arg(cohort.roles.target, name) : name);
    }
    return labels;
}

QColor classColour(const Cohort& cohort, int label)
{
    const auto level = levelNamed(cohort.className(label));
    return level ? theme::colourOf(*level) : theme::seriesColour(label);
}

HeatMap confusionFigure(const QString& title, const Predictions& predictions, const StudyResult& result)
{
    const QStringList labels = classLabels(*result.cohort);
    HeatMap map{title,
                {.title = tr("Predicted"), .categories = labels},
                {.title = tr("True"), .categories = labels},
                confusionMatrix(predictions, result.decision())};
    for (const float count : map.shades.values())
        map.texts << formatNumber(count);
    normaliseRows(map.shades);
    return map;
}

Plot curvesByClass(Curve curve, const QString& unit, const Predictions& predictions, const Cohort& cohort)
{
    const auto labels = scoredClasses(predictions, {cohort.positive});
    double largestPrevalence = 0;
    for (const int label : labels)
        largestPrevalence = std::max(largestPrevalence, prevalenceOf(predictions, label));
    Plot plot = curveAxes(curve, unit, largestPrevalence);
    // What no skill gives depends on the class's prevalence, so with several classes there is no one line for it.
    if (labels.size() > 1 && (curve == Curve::PrecisionRecall || curve == Curve::Decision))
        plot.series.clear();
    for (const int label : labels)
        plot.series.push_back(curveOf(curve, sweepThresholds(predictions, label), classLabels(cohort)[label],
                                      classColour(cohort, label)));
    return plot;
}

Plot curvesByModel(Curve curve, const StudyResult& result)
{
    const auto ranking = result.ranking();
    const int label = scoredClasses(ranking.front()->rows, result.decision()).back();
    Plot plot = curveAxes(curve, classLabels(*result.cohort)[label], prevalenceOf(ranking.front()->rows, label));
    std::vector<const Learner*> shown;
    for (const Evaluation* evaluation : ranking) {
        if (contains(shown, evaluation->combination.learner))
            continue;
        plot.series.push_back(curveOf(curve, sweepThresholds(evaluation->rows.perPerson(), label),
                                      evaluation->combination.label(), theme::seriesColour(sizeOf(shown))));
        if (sizeOf(shown) >= theme::seriesColours)
            plot.series.back().style = Series::Style::DashedLine;
        shown.push_back(evaluation->combination.learner);
    }
    return plot;
}

Plot rankedBars(const QString& title, const QString& unit, QStringList names, const std::vector<double>& values)
{
    QList<QPointF> tops;
    for (int i = 0; i < sizeOf(values); ++i)
        tops << QPointF(sizeOf(values) - 1 - i, values[i]);
    return {title,
            {unit},
            rowsFromTheTop(std::move(names)),
            {{Series::Style::Area, faded(theme::accent, 0.75), transposed(barOutline(tops, 0.62))}}};
}

int heightForRows(int rows)
{
    return 105 + 21 * rows;
}

Plot comparisonBars(const StudyResult& result)
{
    const Metric metric = result.mainMetric();
    const auto ranking = result.ranking();
    std::vector<double> values;
    Series intervals{Series::Style::Line, theme::ink, {}, tr("95% interval"), 1.2};
    Series paperPoints{Series::Style::Points, theme::seriesColour(1), {}, tr("Paper protocol"), 7};
    for (const Evaluation* evaluation : ranking) {
        values.push_back(evaluation->mainScores().pooled[metric]);
        const double position = sizeOf(ranking) - sizeOf(values);
        const auto [low, high] = evaluation->mainScores().interval(metric);
        addStroke(intervals, {low, position}, {high, position});
        if (const Evaluation* paper = result.underPaperProtocol(*evaluation))
            paperPoints.points << QPointF(paper->rowScores.pooled[metric], position);
    }
    Plot plot = rankedBars(tr("The combinations compared"), labelOf(metric), rankedLabels(result), values);
    plot.x.range = std::pair(0.0, 1.02);
    plot.series.front().colour = faded(theme::accent, 0.4);
    plot.series.push_back(intervals);
    if (!paperPoints.points.isEmpty())
        plot.series.push_back(paperPoints);
    return plot;
}

Plot foldBoxes(const StudyResult& result)
{
    const Metric metric = result.mainMetric();
    Series boxes{Series::Style::Line, theme::accent, {}, tr("Median, quartiles and range"), 1.3};
    double position = sizeOf(result.ranking());
    for (const Evaluation* evaluation : result.ranking()) {
        const auto sorted = sortedValues(valuesOfMetric(evaluation->mainScores().byFold, metric));
        const auto at = [&](double level) { return quantile(sorted, level); };
        const double middle = --position, top = middle + 0.3, bottom = middle - 0.3;
        // One stroke draws a whisker, the box, its median and the other whisker.
        boxes.points += {{at(0), middle},    {at(0.25), middle}, {at(0.25), top},   {at(0.5), top},
                         {at(0.5), bottom},  {at(0.25), bottom}, {at(0.25), top},   {at(0.75), top},
                         {at(0.75), bottom}, {at(0.5), bottom},  {at(0.75), bottom}};
        addStroke(boxes, {at(0.75), middle}, {at(1), middle});
    }
    return {tr("By fold"), {labelOf(metric)}, rowsFromTheTop(rankedLabels(result)), {boxes}};
}

Plot elbowFigure(const std::vector<ElbowPoint>& elbow)
{
    QList<QPointF> points;
    for (const auto& [neighbours, error] : elbow)
        points << QPointF(neighbours, error);
    return {tr("KNN: error by number of neighbours"),
            {tr("k")},
            {tr("Share of rows wrong")},
            {{Series::Style::Line, theme::accent, points}, {Series::Style::Points, theme::accent, points, {}, 6}}};
}

} // namespace nico
