#include "core/study/models/model_card.h"

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/table/steps/steps.h"

namespace nico {

ModelCard ModelCard::of(const StudyResult& result, const Evaluation& evaluation)
{
    const CLocaleScope forFiles;
    const Cohort& cohort = *result.cohort;
    ModelCard card{.study = result.plan.preset->id,
                   .label = evaluation.combination.label(),
                   .source = cohort.sourceName,
                   .simulated = cohort.simulated,
                   .banding = cohort.clinicBanding,
                   .trained = today(),
                   .roles = cohort.roles,
                   .classes = Json(cohort.data.classes).get<QStringList>(),
                   .steps = cohort.steps,
                   .people = result.headline.people,
                   .scores = evaluation.rowScores.overall,
                   .qualification = evaluation.qualification,
                   .auc = result.correctedAuc(evaluation)};
    card.roles.positive = card.classes.value(cohort.positive);
    card.steps.removeIf([](const QString& step) { return !recodes(kindOfStep(step)); });

    constexpr int steps = 40;
    for (int f = 0; f < cohort.data.x.columns(); ++f) {
        const auto sorted = sortedValues(cohort.data.x.column(f));
        auto& quantiles = card.reference.emplace_back();
        for (size_t step = 0; !sorted.empty() && step <= steps; ++step)
            quantiles.push_back(static_cast<float>(sorted[step * (sorted.size() - 1) / steps]));
    }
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
    json["auc"] = auc.value;
    json["auc_interval"] = {auc.interval.low, auc.interval.high};
    json["threshold"] = threshold;
    if (!classWeights.empty())
        json["class_weights"] = classWeights;
    for (const auto& [key, text] : about)
        json["about"][key.toStdString()] = text;
    if (!reference.empty())
        json["reference"] = reference;
    return json;
}

ModelCard ModelCard::fromJson(const Json& json)
try {
    const auto text = [&](const char* key) { return json.at(key).get<QString>(); };
    ModelCard card{.study = text("study"),
                   .label = text("label"),
                   .source = text("source"),
                   .simulated = json.at("simulated"),
                   .trained = QDate::fromString(text("trained"), Qt::ISODate),
                   .roles = Roles::fromJson(json.at("roles")),
                   .classes = json.at("classes").get<QStringList>(),
                   .steps = json.at("steps").get<QStringList>(),
                   .people = json.at("people")};
    if (const Json& banding = json.at("banding"); !banding.is_null())
        card.banding = Banding{banding.at(0), banding.at(1)};
    for (const Metric metric : valuesOf<Metric>())
        card.scores[metric] = numberIn(json.at("scores").value(std::string(nameOf(metric)), Json()));
    if (!json.at("qualification").is_null())
        card.qualification = Qualification::fromJson(json.at("qualification"));
    card.threshold = json.value("threshold", card.threshold);
    card.classWeights = json.value("class_weights", card.classWeights);
    card.auc.value = json.contains("auc") ? numberIn(json["auc"]) : card.scores[Metric::PooledAuc];
    if (json.contains("auc_interval"))
        card.auc.interval = {numberIn(json["auc_interval"].at(0)), numberIn(json["auc_interval"].at(1))};
    const Json about = json.value("about", Json::object());
    for (const auto& [key, value] : about.items())
        card.about[toQt(key)] = value.get<QString>();
    card.reference = json.value("reference", card.reference);
    return card;
} catch (const Json::exception& error) {
    fail(ErrorKind::BadInput, tr("The model's description is damaged: %1").arg(messageOf(error)));
}

QString ModelCard::shownLabel() const
{
    QStringList parts = label.split(u", "_s);
    for (QString& part : parts)
        part = tr(part.toUtf8().constData());
    return parts.join(u", ");
}

QString ModelCard::evidence() const
{
    const QString origin =
        (simulated ? tr("%1, trained on %2 on SIMULATED people from \"%3\".") : tr("%1, trained on %2 on \"%3\"."))
            .arg(shownLabel(), formatDate(trained), source);
    if (qualification)
        return origin + u' ' + qualification->describe();
    return origin + u' ' +
           tr("On %1 people whom it had not seen, its AUC was %2.")
               .arg(formatNumber(people), formatEstimate(auc.value, auc.interval.low, auc.interval.high));
}

} // namespace nico
