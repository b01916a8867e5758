#include "ui/reports/research/study_figures.h"

#include "core/base/text/text.h"
#include "core/numeric/evaluate/calibration_fit.h"

namespace nico {
namespace {

constexpr std::pair unitRange(0.0, 1.005);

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

/// The lowest and the highest sensitivity at that share of false positives.
std::pair<double, double> sensitivitiesAt(const ThresholdSweep& sweep, double share)
{
    const double wanted = share * sweep.back().falsePositives, positives = sweep.back().truePositives;
    const auto [first, end] =
        std::ranges::equal_range(sweep, wanted, {}, [](const ThresholdCounts& at) { return 1.0 * at.falsePositives; });
    const auto before = std::prev(end);
    if (first != end)
        return {first->truePositives / positives, before->truePositives / positives};
    const double between =
        std::lerp(1.0 * before->truePositives, 1.0 * end->truePositives,
                  (wanted - before->falsePositives) / (end->falsePositives - before->falsePositives));
    return {between / positives, between / positives};
}

/// The folds' curves averaged vertically, so that its area is the AUC within folds.
QList<QPointF> meanRoc(const std::vector<ThresholdSweep>& folds)
{
    constexpr int steps = 250;
    QList<QPointF> points;
    for (int step = 0; step <= steps; ++step) {
        const double share = 1.0 * step / steps;
        double lowest = 0, highest = 0, pairs = 0;
        for (const ThresholdSweep& sweep : folds) {
            const auto [low, high] = sensitivitiesAt(sweep, share);
            lowest += pairsIn(sweep) * low;
            highest += pairsIn(sweep) * high;
            pairs += pairsIn(sweep);
        }
        points << QPointF(share, lowest / pairs);
        if (highest > lowest)
            points << QPointF(share, highest / pairs);
    }
    return points;
}

Series curveOf(Curve curve, const Predictions& predictions, int label, const QString& name, QColor colour)
{
    Series series{.style = Series::Style::Line, .colour = colour, .name = name};
    const ThresholdSweep sweep = sweepThresholds(predictions, label);
    if (pairsIn(sweep) == 0)
        return series;
    switch (curve) {
    case Curve::Roc:
        series.name = tr("%1, AUC %2").arg(name, formatNumber(areaUnderRoc(sweepFolds(predictions, label)), 2));
        series.points = meanRoc(sweepFolds(predictions, label));
        break;
    case Curve::PrecisionRecall:
        for (const ThresholdCounts& at : thinned(sweep))
            series.points << QPointF(1.0 * at.truePositives / sweep.back().truePositives,
                                     1.0 * at.truePositives / at.cases());
        break;
    case Curve::Calibration:
        for (const CalibrationPoint& point : smoothCalibration(predictions, label))
            series.points << QPointF(point.predicted, point.observed);
        if (series.points.isEmpty())
            series.points = calibrationPoints(sweep);
        break;
    case Curve::Decision:
        series.points = netBenefit(sweep);
        break;
    }
    return series;
}

/// The smooth curve's band, and the groups that it passes among.
std::vector<Series> calibrationDetails(const Predictions& predictions, int label, QColor colour)
{
    QList<QPointF> lower, upper;
    for (const CalibrationPoint& point : smoothCalibration(predictions, label)) {
        lower << QPointF(point.predicted, point.low);
        upper << QPointF(point.predicted, point.high);
    }
    std::vector<Series> details{{Series::Style::Points, colour, calibrationPoints(sweepThresholds(predictions, label)),
                                 tr("Groups of equal size"), 6}};
    if (!lower.isEmpty())
        details.insert(details.begin(),
                       {Series::Style::Area, faded(colour, 0.18), areaBetween(lower, upper), tr("95% band")});
    return details;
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
                {reference},
                true};
    case Curve::Calibration:
        return {tr("Calibration, %1").arg(subject),
                {tr("Predicted probability"), unitRange},
                {tr("Observed share"), unitRange},
                {reference},
                true};
    case Curve::PrecisionRecall:
        reference.points = {{0, prevalence}, {1, prevalence}};
        return {tr("Precision and recall, %1").arg(subject),
                {tr("Recall"), unitRange},
                {tr("Precision"), unitRange},
                {reference},
                true};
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
    return {.categories = names};
}

std::vector<const Evaluation*> chartedRanking(const StudyResult& result)
{
    auto ranking = result.ranking();
    ranking.resize(std::min(sizeOf(ranking), maxChartRows));
    return ranking;
}

QStringList rankedLabels(const StudyResult& result)
{
    QStringList labels;
    for (const Evaluation* evaluation : chartedRanking(result))
        labels << evaluation->combination.label();
    return labels;
}

std::vector<const Evaluation*> bestOfEachModel(const StudyResult& result)
{
    std::vector<const Evaluation*> best;
    for (const Evaluation* evaluation : result.ranking())
        if (std::ranges::none_of(best, [&](const Evaluation* other) {
                return other->combination.learner == evaluation->combination.learner;
            }))
            best.push_back(evaluation);
    return best;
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
            labels << labelOfValue(cohort.roles.target, name);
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
    const Cohort& cohort = *result.cohort;
    QStringList labels = classLabels(cohort);
    // Bare codes need their column's name once, and there is room for it below.
    const bool areCodes = labels.front().startsWith(cohort.roles.target + u" = "_s);
    for (int label = 0; areCodes && label < labels.size(); ++label)
        labels[label] = cohort.className(label);
    HeatMap map{
        title,
        {.title = areCodes ? tr("Predicted") + u": "_s + cohort.roles.target : tr("Predicted"), .categories = labels},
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
    if (curve == Curve::Calibration && labels.size() == 1)
        std::ranges::copy(calibrationDetails(predictions, labels[0], classColour(cohort, labels[0])),
                          std::back_inserter(plot.series));
    for (const int label : labels)
        plot.series.push_back(
            curveOf(curve, predictions, label, classLabels(cohort)[label], classColour(cohort, label)));
    return plot;
}

Plot curvesByModel(Curve curve, const StudyResult& result)
{
    const auto ranking = result.ranking();
    const int label = scoredClasses(ranking.front()->rows, result.decision()).back();
    Plot plot = curveAxes(curve, classLabels(*result.cohort)[label], prevalenceOf(ranking.front()->rows, label));
    const auto shown = bestOfEachModel(result);
    for (int i = 0; i < sizeOf(shown); ++i) {
        plot.series.push_back(curveOf(curve, result.cohort->casesIn(shown[i]->rows), label,
                                      shown[i]->combination.label(), theme::seriesColour(i)));
        if (i >= theme::seriesColours)
            plot.series.back().style = Series::Style::DashedLine;
    }
    return plot;
}

Figures confusionsByModel(const StudyResult& result)
{
    constexpr size_t shortLabel = 10;
    const bool areSmall = result.cohort->positive >= 0 &&
                          std::ranges::all_of(result.cohort->data.classes,
                                              [](const std::string& name) { return name.size() <= shortLabel; });
    Figures figures{.columns = areSmall ? 3 : 2, .height = areSmall ? 190 : 260};
    for (const Evaluation* evaluation : bestOfEachModel(result))
        figures.figures.emplace_back(
            confusionFigure(evaluation->combination.label(), result.cohort->casesIn(evaluation->rows), result));
    return figures;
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

Figures comparisonBars(const StudyResult& result)
{
    const Metric metric = result.mainMetric();
    const auto ranking = chartedRanking(result);
    std::vector<double> values;
    Series intervals{Series::Style::Line, theme::ink, {}, tr("95% interval"), 1.2};
    Series paperPoints{Series::Style::Points, theme::seriesColour(1), {}, tr("Paper protocol"), 7};
    for (const Evaluation* evaluation : ranking) {
        values.push_back(evaluation->mainScores().overall[metric]);
        const double position = sizeOf(ranking) - sizeOf(values);
        const auto [low, high] = evaluation->mainScores().interval(metric);
        addStroke(intervals, {low, position}, {high, position});
        if (const Evaluation* paper = result.underPaperProtocol(*evaluation))
            paperPoints.points << QPointF(paper->rowScores.overall[metric], position);
    }
    Plot plot = rankedBars(tr("The combinations compared"), labelOf(metric), rankedLabels(result), values);
    plot.x.range = std::pair(0.0, 1.02);
    plot.series.front().colour = faded(theme::accent, 0.4);
    plot.series.push_back(intervals);
    const double chance = metric == Metric::Auc ? 0.5 : 1.0 / sizeOf(result.cohort->data.classes);
    plot.series.push_back({Series::Style::DashedLine,
                           theme::mutedInk,
                           {{chance, -0.49}, {chance, sizeOf(ranking) - 0.51}},
                           tr("Chance level"),
                           1});
    if (!paperPoints.points.isEmpty())
        plot.series.push_back(paperPoints);
    return {{plot}, 1, heightForRows(sizeOf(ranking))};
}

Figures foldBoxes(const StudyResult& result)
{
    const Metric metric = contains(result.plan.preset->publishedMetrics, Metric::GeometricMean) ? Metric::GeometricMean
                                                                                                : result.mainMetric();
    const auto ranking = chartedRanking(result);
    Series boxes{Series::Style::Line, theme::accent, {}, tr("Median, quartiles and range"), 1.3};
    double position = sizeOf(ranking);
    for (const Evaluation* evaluation : ranking) {
        const auto sorted = sortedValues(valuesOfMetric(evaluation->mainScores().byFold, metric));
        const auto at = [&](double level) { return quantile(sorted, level); };
        const double middle = --position, top = middle + 0.3, bottom = middle - 0.3;
        // One stroke draws a whisker, the box, its median and the other whisker.
        boxes.points += {{at(0), middle},    {at(0.25), middle}, {at(0.25), top},   {at(0.5), top},
                         {at(0.5), bottom},  {at(0.25), bottom}, {at(0.25), top},   {at(0.75), top},
                         {at(0.75), bottom}, {at(0.5), bottom},  {at(0.75), bottom}};
        addStroke(boxes, {at(0.75), middle}, {at(1), middle});
    }
    return {
        {Plot{
            tr("%1, by fold").arg(labelOf(metric)), {labelOf(metric)}, rowsFromTheTop(rankedLabels(result)), {boxes}}},
        1,
        heightForRows(sizeOf(ranking))};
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
