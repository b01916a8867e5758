#include "core/study/run/study_output.h"

#include "core/base/text/json_text.h"
#include "core/numeric/learn/stored.h"
#include "core/study/run/verdict.h"
#include "core/table/writers/csv_writer.h"

namespace nico {
namespace {

void addScores(Json& entry, const std::string& prefix, const ScoreSheet& sheet)
{
    for (const Metric metric : valuesOf<Metric>())
        entry[prefix + std::string(nameOf(metric))] = sheet.overall[metric];
    for (const Metric metric : valuesOf<Metric>()) {
        const Summary spread = sheet.overFolds(metric);
        entry[prefix + "folds"][nameOf(metric)] = {{"mean", spread.mean}, {"sd", spread.sd}};
        if (const auto [low, high] = sheet.interval(metric); !sheet.resamples.empty())
            entry[prefix + "intervals"][nameOf(metric)] = {low, high};
    }
}

Json toJson(const StudyResult& result, const Evaluation& evaluation)
{
    const Combination& combination = evaluation.combination;
    Json entry{{"model", combination.learner->id},
               {"balance", nameOf(combination.balance)},
               {"pca", combination.pca},
               {"protocol", nameOf(combination.protocol)},
               {"seconds", evaluation.seconds}};
    addScores(entry, "", evaluation.rowScores);
    if (evaluation.caseScores)
        addScores(entry, std::string(nameOf(result.cohort->unit())) + '_', *evaluation.caseScores);
    else if (!result.cohort->roles.group.isEmpty() && result.cohort->unit() == CaseUnit::Person)
        entry["person_accuracy"] =
            combination.protocol == Protocol::Grouped ? evaluation.rowScores.overall[Metric::Accuracy] : missingValue;
    const Matrix confusion = confusionMatrix(evaluation.rows, result.decision());
    for (int truth = 0; truth < confusion.rows(); ++truth)
        entry["confusion"].push_back(std::vector<int>(confusion.row(truth).begin(), confusion.row(truth).end()));
    if (result.plan.preset->gradesDependence)
        entry["qualifies"] = evaluation.qualifies() && (!result.cohort->simulated || result.cohort->clinicBanding);
    if (evaluation.qualification)
        entry["qualification"] = evaluation.qualification->toJson();
    if (const Evaluation& best = *result.ranking().front(); evaluation.isHonest() && &evaluation != &best) {
        const Metric metric = result.mainMetric();
        const auto [interval, p] =
            pairedDifference(evaluation.mainScores().resamples, best.mainScores().resamples, metric);
        entry["against_best"] = {
            {"metric", nameOf(metric)},
            {"difference", evaluation.mainScores().overall[metric] - best.mainScores().overall[metric]},
            {"interval", {interval.low, interval.high}},
            {"p", p}};
    }
    for (const FoldFit& fit : evaluation.fits) {
        Json notes{{"settings", storeSettings(fit.settings)}, {"outliers", fit.outliers}};
        for (const FeatureScore& feature : fit.featureScores)
            notes["selection"].push_back(
                {{"name", feature.name}, {"score", feature.score}, {"vif", feature.vif}, {"kept", feature.kept}});
        entry["fits"].push_back(std::move(notes));
    }
    return entry;
}

void addFindings(Json& json, const StudyRun& run)
{
    const auto& [friedman, ratios, equation, elbow, subgroups, carriers, baseline] = run.findings;
    if (friedman) {
        json["friedman"] = {
            {"statistic", friedman->test.statistic}, {"df", friedman->test.df}, {"p", friedman->test.p}};
        for (int i = 0; i < sizeOf(friedman->meanRanks); ++i)
            json["friedman"]["mean_ranks"][run.result.ranking()[i]->combination.label().toStdString()] =
                friedman->meanRanks[i];
    }
    if (equation)
        json["equation"] = {{"model", equation->model.label()}, {"intercept", equation->intercept}};
    for (int i = 0; i < sizeOf(ratios); ++i) {
        const auto& [term, ratio] = ratios[i];
        const QString label = labelOf(term, run.result.cohort->data);
        json["odds_ratios"].push_back({{"term", label},
                                       {"unit", term.unit},
                                       {"odds_ratio", ratio.estimate},
                                       {"interval", {ratio.low, ratio.high}},
                                       {"p", ratio.p}});
        json["equation"]["terms"].push_back({{"term", label}, {"coefficient", equation->coefficients[i]}});
    }
    for (const auto& [name, people, scores] : subgroups) {
        Json entry{{"subgroup", name}, {"people", people}};
        addScores(entry, "", scores);
        json["best_by_subgroup"].push_back(std::move(entry));
    }
    for (const auto& [name, byMissingness] : carriers)
        json["suspected_leaks"].push_back({{"name", name}, {"by_missingness", byMissingness}});
    json["baseline"] = baseline.toJson();
    for (const auto& [neighbours, error] : elbow)
        json["knn_elbow"].push_back({{"k", neighbours}, {"error", error}});
}

Json headlineJson(const StudyResult& result)
{
    const auto& [auc, balancedAccuracy, people, fewestInClass] = result.headline;
    const Combination& best = result.ranking().front()->combination;
    return {{"model", best.learner->id},
            {"balance", nameOf(best.balance)},
            {"pca", best.pca},
            {"auc", auc.value},
            {"auc_low", auc.interval.low},
            {"auc_high", auc.interval.high},
            {"balanced_accuracy", balancedAccuracy.value},
            {"balanced_accuracy_low", balancedAccuracy.interval.low},
            {"balanced_accuracy_high", balancedAccuracy.interval.high},
            {"people", people},
            {"per", nameOf(result.cohort->unit())},
            {"too_few_people", result.headline.hasTooFewPeople()}};
}

Json toJson(const StudyRun& run)
{
    const StudyResult& result = run.result;
    const Cohort& cohort = *result.cohort;
    Json json{{"study", result.plan.preset->id},
              {"data", cohort.sourceName},
              {"simulated", cohort.simulated},
              {"target", cohort.roles.target},
              {"classes", cohort.data.classes},
              {"positive", cohort.positive < 0 ? Json() : Json(cohort.data.classes[cohort.positive])},
              {"group", orNullText(cohort.roles.group)},
              {"features", cohort.roles.features},
              {"rows", cohort.data.rows()},
              {"people", cohort.peopleCount()},
              {"seed", result.plan.seed},
              {"split", nameOf(result.plan.scheme)},
              {"threshold", cohort.positive < 0 ? missingValue : result.plan.threshold},
              {"fingerprint", cohort.fingerprint()},
              {"seconds", result.seconds},
              {"headline", headlineJson(result)},
              {"verdict", verdictOn(run)},
              {"notes", cohort.notes}};
    for (const FlowStep& step : cohort.flow)
        json["flow"].push_back({{"step", step.what}, {"rows", step.rows}});
    for (const Evaluation& evaluation : result.evaluations)
        json["results"].push_back(toJson(result, evaluation));
    addFindings(json, run);
    return json;
}

} // namespace

Json toJson(const std::vector<StudyRun>& runs)
{
    Json json = toJson(runs.front());
    for (const StudyRun& run : std::span(runs).subspan(1)) {
        json["subgroups"].push_back({{"subgroup", run.subgroup}});
        json["subgroups"].back().update(toJson(run));
    }
    return json;
}

std::vector<QStringList> scoreRows(const std::vector<StudyRun>& runs)
{
    std::vector rows{u"subgroup,model,balance,pca,protocol"_s.split(u',')};
    for (const QString& name : allNamesOf<Metric>())
        rows.front() << name << name + u"_low"_s << name + u"_high"_s;
    for (const StudyRun& run : runs) {
        for (const Evaluation& evaluation : run.result.evaluations) {
            const auto& [learner, balance, pca, protocol] = evaluation.combination;
            rows.push_back(
                {run.subgroup, toQt(learner->id), qtNameOf(balance), pca ? u"on"_s : u"off"_s, qtNameOf(protocol)});
            for (const Metric metric : valuesOf<Metric>()) {
                const auto [low, high] = evaluation.rowScores.interval(metric);
                rows.back() << plainNumber(evaluation.rowScores.overall[metric]) << plainNumber(low)
                            << plainNumber(high);
            }
        }
    }
    return rows;
}

QStringList probabilityHeaders(const std::vector<std::string>& classes)
{
    QStringList headers;
    for (const std::string& name : classes)
        headers << u"p_"_s + toQt(name);
    return headers;
}

QByteArray predictionsCsv(const StudyResult& result)
{
    const Cohort& cohort = *result.cohort;
    QByteArray csv =
        csvLine(u"model,balance,pca,row,group,fold,truth"_s.split(u',') + probabilityHeaders(cohort.data.classes));
    for (const Evaluation& evaluation : result.evaluations) {
        if (!evaluation.isHonest())
            continue;
        const auto& [learner, balance, pca, protocol] = evaluation.combination;
        const Predictions& rows = evaluation.rows;
        for (int i = 0; i < rows.size(); ++i) {
            const QString row = QString::number(cohort.tableRows[rows.row[i]]);
            QStringList cells{toQt(learner->id),
                              qtNameOf(balance),
                              pca ? u"on"_s : u"off"_s,
                              row,
                              cohort.personName(rows.person[i]),
                              QString::number(rows.fold[i] + 1),
                              cohort.className(rows.truth[i])};
            for (const float probability : rows.probabilities.row(i))
                cells << plainNumber(probability, 9);
            csv += csvLine(cells);
        }
    }
    return csv;
}

} // namespace nico
