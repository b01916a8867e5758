#include "core/study/study_output.h"

#include "core/table/csv.h"
#include "core/text/json_text.h"

namespace nico {
namespace {

void addScores(Json& entry, const std::string& prefix, const ScoreSheet& sheet)
{
    for (const Metric metric : valuesOf<Metric>())
        entry[prefix + std::string(nameOf(metric))] = sheet.pooled[metric];
    for (const Metric metric : valuesOf<Metric>()) {
        const Summary spread = sheet.overFolds(metric);
        entry[prefix + "folds"][nameOf(metric)] = {{"mean", spread.mean}, {"sd", spread.sd}};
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
    if (evaluation.personScores)
        addScores(entry, "person_", *evaluation.personScores);
    else if (!result.cohort->roles.group.isEmpty())
        entry["person_accuracy"] =
            combination.protocol == Protocol::Grouped ? evaluation.rowScores.pooled[Metric::Accuracy] : missingValue;
    const Matrix confusion = confusionOf(evaluation.rows, result.decision());
    for (int truth = 0; truth < confusion.rows(); ++truth)
        entry["confusion"].push_back(std::vector<int>(confusion.row(truth).begin(), confusion.row(truth).end()));
    if (result.plan.preset->gradesDependence)
        entry["qualifies"] = evaluation.qualification && evaluation.qualification->qualifies();
    if (evaluation.qualification)
        entry["qualification"] = evaluation.qualification->toJson();
    return entry;
}

} // namespace

Json toJson(const StudyResult& result)
{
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
              {"seconds", result.seconds},
              {"verdict", result.verdict()},
              {"notes", cohort.notes}};
    for (const FlowStep& step : cohort.flow)
        json["flow"].push_back({{"step", step.what}, {"rows", step.rows}});
    for (const Evaluation& evaluation : result.evaluations)
        json["results"].push_back(toJson(result, evaluation));
    return json;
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
    for (const auto& evaluation : result.evaluations) {
        const auto& [learner, balance, pca, protocol] = evaluation.combination;
        const Predictions& rows = evaluation.rows;
        for (int i = 0; protocol == Protocol::Grouped && i < rows.size(); ++i) {
            const QString row = QString::number(cohort.tableRows[rows.row[i]]);
            QStringList cells{toQt(learner->id),
                              qtNameOf(balance),
                              pca ? u"on"_s : u"off"_s,
                              row,
                              cohort.people.value(rows.person[i], row),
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
