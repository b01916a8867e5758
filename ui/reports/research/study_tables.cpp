#include "ui/reports/research/study_tables.h"

#include "core/numeric/learn/learners/learners.h"
#include "ui/reports/research/study_figures.h"

namespace nico {
namespace {

QString meanAndSd(const ScoreSheet& sheet, Metric metric)
{
    const Summary spread = sheet.overFolds(metric);
    return spread.count < 2 ? formatNumber(spread.mean, 2)
                            : u"%1 ± %2"_s.arg(formatNumber(spread.mean, 2), formatNumber(spread.sd, 2));
}

QString formatInterval(Interval interval, int decimals = 3)
{
    return std::isnan(interval.low)
               ? formatNumber(missingValue)
               : tr("%1 to %2").arg(formatNumber(interval.low, decimals), formatNumber(interval.high, decimals));
}

} // namespace

QString formatPValue(double p)
{
    return p < 0.001 ? u'<' + formatNumber(0.001, 3) : formatNumber(p, 3);
}

Grid foldTable(const StudyResult& result, bool perPerson)
{
    const bool gradesDependence = result.plan.preset->gradesDependence;
    const Metric first = gradesDependence ? Metric::Accuracy : Metric::BalancedAccuracy;
    const std::array metrics{first,          Metric::Recall, Metric::Specificity, Metric::Precision,
                             Metric::FScore, Metric::Auc};
    Grid grid{{tr("Model")}};
    for (const Metric metric : metrics)
        grid.header << labelOf(metric);
    const bool showsPaper = result.plan.paperProtocol && !perPerson;
    const bool showsQualifying =
        result.ranking().front()->qualification && (perPerson || !result.cohort->repeatsPeople());
    if (showsPaper)
        grid.header << (gradesDependence ? tr("Paper protocol accuracy") : tr("Paper protocol bal. acc."));
    if (showsQualifying)
        grid.header << tr("Qualifies");
    for (const Evaluation* evaluation : result.ranking()) {
        QStringList& cells = grid.rows.emplace_back(QStringList{evaluation->combination.label()});
        for (const Metric metric : metrics)
            cells << meanAndSd(perPerson ? *evaluation->personScores : evaluation->rowScores, metric);
        if (const Evaluation* paper = result.underPaperProtocol(*evaluation); showsPaper)
            cells << (paper ? meanAndSd(paper->rowScores, first) : formatNumber(missingValue));
        if (showsQualifying)
            cells << (evaluation->qualifies() ? tr("Yes") : tr("No"));
    }
    return grid;
}

Grid differenceTable(const StudyRun& run)
{
    const Metric metric = run.result.mainMetric();
    const auto ranking = run.result.ranking();
    const ScoreSheet& best = ranking.front()->mainScores();
    Grid grid{{tr("Model"), labelOf(metric), tr("95% interval"), tr("Minus the best"), tr("95% interval"), u"p"_s}};
    if (run.findings.friedman)
        grid.header << tr("Mean rank");
    for (int i = 0; i < sizeOf(ranking); ++i) {
        const ScoreSheet& own = ranking[i]->mainScores();
        const auto [interval, p] = pairedDifference(own.resamples, best.resamples, metric);
        grid.rows.push_back({ranking[i]->combination.label(), formatNumber(own.pooled[metric], 3),
                             formatInterval(own.interval(metric))});
        grid.rows.back() << (i == 0 ? QStringList(3)
                                    : QStringList{formatNumber(own.pooled[metric] - best.pooled[metric], 3),
                                                  formatInterval(interval), formatPValue(p)});
        if (run.findings.friedman)
            grid.rows.back() << formatNumber(run.findings.friedman->meanRanks[i], 1);
    }
    return grid;
}

Grid metricTable(const StudyResult& result, const Evaluation& evaluation)
{
    const Evaluation* paper = result.underPaperProtocol(evaluation);
    Grid grid{{tr("Metric"), tr("Per person"), tr("95% interval")}};
    if (evaluation.personScores)
        grid.header << tr("Per row") << tr("95% interval");
    if (paper)
        grid.header << tr("Paper protocol");
    for (const Metric metric : valuesOf<Metric>()) {
        QStringList& cells = grid.rows.emplace_back(QStringList{labelOf(metric)});
        const auto addScore = [&](const ScoreSheet& sheet) {
            cells << formatNumber(sheet.pooled[metric], 3) << formatInterval(sheet.interval(metric));
        };
        if (evaluation.personScores)
            addScore(*evaluation.personScores);
        addScore(evaluation.rowScores);
        if (paper)
            cells << formatNumber(paper->rowScores.pooled[metric], 3);
    }
    return grid;
}

Grid publishedTable(const StudyResult& result)
{
    const Preset& preset = *result.plan.preset;
    Grid grid{{tr("Model")}};
    for (const Metric metric : preset.publishedMetrics)
        grid.header << labelOf(metric);
    for (const PublishedScores& published : preset.published) {
        const Combination wanted{&learnerNamed(published.model), published.balance, published.pca};
        const auto own = std::ranges::find(result.evaluations, wanted, &Evaluation::combination);
        if (own == result.evaluations.end())
            continue;
        QStringList& cells = grid.rows.emplace_back(QStringList{wanted.label()});
        for (int i = 0; i < sizeOf(published.values); ++i)
            cells << u"%1 | %2"_s.arg(formatNumber(published.values[i], 2),
                                      formatNumber(own->rowScores.pooled[preset.publishedMetrics[i]], 2));
    }
    return grid;
}

Grid oddsRatioTable(const StudyRun& run)
{
    Grid grid{{tr("Predictor"), tr("Odds ratio"), tr("95% interval"), u"p"_s}};
    for (const OddsRatio& ratio : run.findings.oddsRatios)
        grid.rows.push_back({termOf(run.result.cohort->data, ratio), formatNumber(ratio.ratio, 3),
                             formatInterval(ratio.interval), formatPValue(ratio.p)});
    return grid;
}

Blocks selectionBlocks(const StudyResult& result, const Evaluation& evaluation)
{
    struct Tally {
        QString name;
        std::vector<double> scores, vifs;
        int kept = 0;
    };
    std::vector<Tally> tallies;
    for (const FoldFit& fit : evaluation.fits) {
        tallies.resize(fit.featureScores.size());
        for (int f = 0; f < sizeOf(tallies); ++f) {
            tallies[f].name = toQt(fit.featureScores[f].name);
            tallies[f].scores.push_back(fit.featureScores[f].score);
            tallies[f].vifs.push_back(fit.featureScores[f].vif);
            if (fit.featureScores[f].kept)
                ++tallies[f].kept;
        }
    }
    if (tallies.empty())
        return {};
    std::ranges::stable_sort(tallies, std::greater(), [](const Tally& tally) { return summarise(tally.scores).mean; });
    const bool isLasso = result.plan.selection == Selection::Lasso;
    const QString unit = isLasso ? tr("Size of lasso coefficient") : tr("Share of forest importance");
    Grid grid{{tr("Predictor"), unit, tr("Dropped in folds")}};
    QStringList names, dropped;
    std::vector<double> scores, vifs;
    for (const auto& [name, ownScores, ownVifs, kept] : tallies) {
        grid.rows.push_back({name, formatNumber(summarise(ownScores).mean, 4),
                             tr("%1 of %2").arg(sizeOf(ownScores) - kept).arg(ownScores.size())});
        if (2 * kept < sizeOf(ownScores))
            dropped << name;
        if (names.size() >= maxChartRows)
            continue;
        names << name;
        scores.push_back(summarise(ownScores).mean);
        vifs.push_back(std::min(summarise(ownVifs).highest, 2 * maxVif));
    }
    Figures figures{{rankedBars(labelOf(result.plan.selection), unit, names, scores)}, 2, heightForRows(sizeOf(names))};
    if (isLasso)
        figures.figures.emplace_back(rankedBars(tr("Collinearity of those that the lasso kept"),
                                                tr("Highest VIF; above 10 is dropped"), names, vifs));
    return {Heading{tr("Selection of predictors")},
            Paragraph{dropped.isEmpty() ? tr("No predictor was dropped in most folds.")
                                        : tr("Dropped in most folds: %1.").arg(dropped.join(u", "))},
            figures, grid};
}

} // namespace nico
