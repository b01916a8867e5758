#include "core/study/model_card.h"

#include "core/table/steps.h"
#include "core/text/dates.h"
#include "core/text/json_text.h"

namespace nico {

ModelCard ModelCard::of(const StudyResult& result, const Evaluation& evaluation)
{
    const Cohort& cohort = *result.cohort;
    ModelCard card{result.plan.preset->id,
                   evaluation.combination.label(),
                   cohort.sourceName,
                   cohort.simulated,
                   cohort.clinicBanding,
                   today(),
                   cohort.roles,
                   Json(cohort.data.classes).get<QStringList>(),
                   cohort.steps,
                   cohort.peopleCount(),
                   evaluation.rowScores.pooled,
                   evaluation.qualification};
    card.roles.positive = card.classes.value(cohort.positive);
    card.steps.removeIf([](const QString& step) { return !recodes(kindOfStep(step)); });
    return card;
}

Json ModelCard::toJson() const
{
    Json json{{"study", study},
              {"label", label},
              {"source", source},
              {"simulated", simulated},
              {"banding", banding ? Json{banding->moderateFrom, banding->heavyFrom} : Json()},
              {"trained", trained.toString(Qt::ISODate)},
              {"roles", roles.toJson()},
              {"classes", classes},
              {"steps", steps},
              {"people", people},
              {"qualification", qualification ? qualification->toJson() : Json()}};
    for (const Metric metric : valuesOf<Metric>())
        json["scores"][nameOf(metric)] = scores[metric];
    return json;
}

ModelCard ModelCard::fromJson(const Json& json)
try {
    const auto text = [&](const char* key) { return json.at(key).get<QString>(); };
    ModelCard card{text("study"),
                   text("label"),
                   text("source"),
                   json.at("simulated"),
                   {},
                   QDate::fromString(text("trained"), Qt::ISODate),
                   Roles::fromJson(json.at("roles")),
                   json.at("classes").get<QStringList>(),
                   json.at("steps").get<QStringList>(),
                   json.at("people")};
    if (const Json& banding = json.at("banding"); !banding.is_null())
        card.banding = Banding{banding.at(0), banding.at(1)};
    for (const Metric metric : valuesOf<Metric>())
        card.scores[metric] = numberIn(json.at("scores").value(std::string(nameOf(metric)), Json()));
    if (!json.at("qualification").is_null())
        card.qualification = Qualification::fromJson(json.at("qualification"));
    return card;
} catch (const Json::exception& error) {
    fail(ErrorKind::BadInput, tr("The model's description is damaged: %1").arg(messageOf(error)));
}

QString ModelCard::evidence() const
{
    const QString origin =
        (simulated ? tr("%1, trained on %2 on SIMULATED people from \"%3\".") : tr("%1, trained on %2 on \"%3\"."))
            .arg(label, formatDate(trained), source);
    return origin + u' ' +
           (qualification ? qualification->describe()
                          : tr("On %1 people whom it had not seen, its AUC was %2.")
                                .arg(formatNumber(people), formatNumber(scores[Metric::Auc], 2)));
}

} // namespace nico
