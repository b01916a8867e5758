#include "ui/reports/research/study_tables.h"

#include "core/base/text/text.h"
#include "core/numeric/learn/learners/learners.h"
#include "ui/reports/research/number_formats.h"
#include "ui/reports/research/study_figures.h"

namespace nico {
namespace {

QString scoreAndSd(const ScoreSheet& sheet, Metric metric)
{
    const Summary spread = sheet.overFolds(metric);
    const QString score = formatNumber(sheet.overall[metric], 2);
    return spread.count < 2 ? score : u"%1 ± %2"_s.arg(score, formatNumber(spread.sd, 2));
}

/// Those that the preset's paper tabulates, or their like.
std::vector<Metric> tabulatedMetrics(const Preset& preset)
{
    using enum Metric;
    if (contains(preset.publishedMetrics, GeometricMean))
        return {BalancedAccuracy, GeometricMean, TypeOneError, TypeTwoError, Precision, FScore, Auc};
    return {preset.gradesDependence ? Accuracy : BalancedAccuracy, Recall, Specificity, Precision, FScore, Auc};
}

} // namespace

QString labelOf(CaseUnit unit)
{
    return PerValue<CaseUnit, QString>{{tr("Per row"), tr("Per session"), tr("Per person")}}[unit];
}

Grid foldTable(const StudyResult& result, bool perCase)
{
    const bool gradesDependence = result.plan.preset->gradesDependence;
    const auto metrics = tabulatedMetrics(*result.plan.preset);
    const Metric first = metrics.front();
    const bool averagesRows = result.ranking().front()->caseScores.has_value();
    Grid grid{{tr("Model")}};
    for (const Metric metric : metrics)
        grid.header << labelOf(metric);
    const bool showsPaper = result.plan.paperProtocol && !(perCase && averagesRows);
    const bool showsQualifying = result.ranking().front()->qualification && perCase;
    if (showsPaper)
        grid.header << (gradesDependence ? tr("Paper protocol accuracy") : tr("Paper protocol bal. acc."));
    if (showsQualifying)
        grid.header << (result.cohort->simulated ? tr("Passes the test") : tr("Qualifies"));
    for (const Evaluation* evaluation : result.ranking()) {
        QStringList& cells = grid.rows.emplace_back(QStringList{evaluation->combination.label()});
        for (const Metric metric : metrics)
            cells << scoreAndSd(perCase ? evaluation->mainScores() : evaluation->rowScores, metric);
        if (const Evaluation* paper = result.underPaperProtocol(*evaluation); showsPaper)
            cells << (paper ? scoreAndSd(paper->rowScores, first) : formatNumber(missingValue));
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
    const bool isRankedOnValidation = run.result.plan.scheme == Scheme::TrainValidateTest;
    if (isRankedOnValidation)
        grid.header << tr("AUC on the validation part");
    if (run.findings.friedman)
        grid.header << tr("Mean rank");
    for (int i = 0; i < sizeOf(ranking); ++i) {
        const ScoreSheet& own = ranking[i]->mainScores();
        const auto [interval, p] = pairedDifference(own.resamples, best.resamples, metric);
        grid.rows.push_back({ranking[i]->combination.label(), formatNumber(own.overall[metric], 3),
                             formatInterval(own.interval(metric))});
        grid.rows.back() << (i == 0 ? QStringList(3)
                                    : QStringList{formatNumber(own.overall[metric] - best.overall[metric], 3),
                                                  formatInterval(interval), formatPValue(p)});
        if (isRankedOnValidation)
            grid.rows.back() << formatNumber(ranking[i]->validationAuc, 3);
        if (run.findings.friedman)
            grid.rows.back() << formatNumber(run.findings.friedman->meanRanks[i], 1);
    }
    return grid;
}

Grid metricTable(const StudyResult& result, const Evaluation& evaluation)
{
    const Evaluation* paper = result.underPaperProtocol(evaluation);
    Grid grid{{tr("Metric"), labelOf(result.cohort->unit()), tr("95% interval")}};
    if (evaluation.caseScores)
        grid.header << tr("Per row") << tr("95% interval");
    if (paper)
        grid.header << tr("Paper protocol");
    for (const Metric metric : valuesOf<Metric>()) {
        if (metric == Metric::PooledAuc || (metric >= Metric::CalibrationIntercept && result.cohort->positive < 0))
            continue;
        QStringList& cells = grid.rows.emplace_back(QStringList{labelOf(metric)});
        const auto addScore = [&](const ScoreSheet& sheet) {
            cells << formatNumber(sheet.overall[metric], 3) << formatInterval(sheet.interval(metric));
        };
        if (evaluation.caseScores)
            addScore(*evaluation.caseScores);
        addScore(evaluation.rowScores);
        if (paper)
            cells << formatNumber(paper->rowScores.overall[metric], 3);
    }
    return grid;
}

Grid publishedTable(const StudyResult& result)
{
    const Preset& preset = *result.plan.preset;
    Grid grid{{tr("Model")}};
    for (const Metric metric : preset.publishedMetrics)
        grid.header << labelOf(metric);
    const Cohort& cohort = *result.cohort;
    const bool hasPapersOutcome =
        preset.gradesDependence
            ? std::ranges::all_of(cohort.data.classes,
                                  [](const std::string& name) { return levelNamed(toQt(name)).has_value(); })
            : nameKey(cohort.roles.target) == nameKey(preset.outcome) && cohort.positive >= 0;
    if (!hasPapersOutcome || cohort.roles.features.size() < preset.fewestComparablePredictors)
        return grid;
    Decision decision = result.decision();
    if (const int happened =
            cohort.positive < 0 ? -1 : affirmingLabel({cohort.className(0), cohort.className(1)}, preset.interest);
        happened >= 0)
        decision.positive = preset.publishedForOtherClass ? 1 - happened : happened;
    for (const PublishedScores& published : preset.published) {
        const Combination wanted{&learnerNamed(published.model), published.balance, published.pca};
        const auto own = std::ranges::find(result.evaluations, wanted, &Evaluation::combination);
        if (own == result.evaluations.end())
            continue;
        Scores scores = scoreConfusion(confusionMatrix(own->rows, result.decision()), decision);
        scores[Metric::Auc] = own->rowScores.overall[Metric::Auc];
        QStringList& cells = grid.rows.emplace_back(QStringList{wanted.label()});
        for (int i = 0; i < sizeOf(published.values); ++i)
            cells << u"%1 | %2"_s.arg(formatNumber(published.values[i], 2),
                                      formatNumber(scores[preset.publishedMetrics[i]], 2));
    }
    return grid;
}

Grid oddsRatioTable(const StudyRun& run)
{
    const Equation& equation = *run.findings.equation;
    Grid grid{{tr("Predictor"), tr("Coefficient"), tr("Odds ratio"), tr("95% interval"), u"p"_s},
              {{tr("Intercept"), formatNumber(equation.intercept, 5)}}};
    for (int i = 0; i < sizeOf(equation.coefficients); ++i) {
        const auto& [term, ratio] = run.findings.oddsRatios[i];
        // A ratio for a small unit lies close to 1, and needs more digits to be told from it.
        const double width = ratio.high - ratio.low;
        const int decimals = width > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(width))), 3, 7) : 3;
        grid.rows.push_back({labelOf(term, run.result.cohort->data), formatNumber(equation.coefficients[i], 5),
                             formatNumber(ratio.estimate, decimals), formatInterval({ratio.low, ratio.high}, decimals),
                             formatPValue(ratio.p)});
    }
    return grid;
}

Grid subgroupTable(const StudyRun& run)
{
    using enum Metric;
    const auto metrics = run.result.cohort->positive >= 0
                             ? std::vector{Auc, Recall, Specificity, CalibrationSlope, ObservedOverExpected}
                             : std::vector{Auc, BalancedAccuracy, Accuracy};
    Grid grid{{tr("Subgroup"), tr("People")}};
    for (const Metric metric : metrics)
        grid.header << labelOf(metric);
    for (const auto& [name, people, scores] : run.findings.subgroups) {
        QStringList& cells = grid.rows.emplace_back(QStringList{name, formatNumber(people)});
        for (const Metric metric : metrics)
            cells << formatWithInterval(scores.overall[metric], scores.interval(metric));
    }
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
