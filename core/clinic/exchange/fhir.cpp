#include "core/clinic/exchange/fhir.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/administration.h"
#include "core/store/store.h"

#include <QUuid>

namespace nico {
namespace {

constexpr const char *loinc = "http://loinc.org", *snomed = "http://snomed.info/sct", *ownCodes = "urn:nicoscope:codes";

Json coding(const char* system, const char* code)
{
    return {{"system", system}, {"code", code}};
}

Json coded(const char* text, std::initializer_list<Json> codings)
{
    return {{"coding", std::vector(codings)}, {"text", text}};
}

Json quantity(double value, const char* unit, const char* ucum)
{
    const double rounded = std::round(10 * value) / 10;
    return {{"value", rounded == std::floor(rounded) ? Json(static_cast<int>(rounded)) : Json(rounded)},
            {"unit", unit},
            {"system", "http://unitsofmeasure.org"},
            {"code", ucum}};
}

/// An ID means something only within its clinic, and a pseudonym is none of the clinic's IDs.
QString identifierSystem(Store& store, bool identified)
{
    const QByteArray name = store.keyedHash(identified ? "system of IDs" : "system of pseudonyms");
    return u"urn:uuid:"_s + QUuid::createUuidV5(QUuid(), name).toString(QUuid::WithoutBraces);
}

class BundleEntries {
public:
    BundleEntries(Store& store, bool isDemo, const PatientRecord& record, bool identified)
        : m_isDemo(isDemo),
          m_space(QUuid::fromRfc4122(store.keyedHash("fhir " + record.patient.code.toUtf8()).left(16)))
    {
        addPatient(record.patient, identifierSystem(store, identified), identified);
        for (const Session& session : record.sessions)
            addSession(session);
        for (const Visit& visit : record.visits) {
            if (visit.co)
                observe("exam", coded("Exhaled carbon monoxide", {coding(snomed, "251900003")}), visit.seen,
                        {{"valueQuantity", quantity(*visit.co, "ppm", "[ppm]")}});
            for (const Vital vital : valuesOf<Vital>())
                if (const auto value = visit.vitals()[vital])
                    observeVital(vital, *value, visit.seen);
            observePressure(visit.pressure, visit.seen);
            if (visit.perDay)
                observeRate(*visit.perDay, visit.seen);
        }
        for (const Intake& intake : record.intakes) {
            if (const auto rate = intake.answers.find(u"cigarettes_per_day"_s); rate != intake.answers.end())
                observeRate(rate->second.toDouble(), intake.taken);
            if (const auto packYears = intake.packYears())
                observe("social-history", coded("Pack-years", {coding(snomed, "401201003")}), intake.taken,
                        {{"valueQuantity", quantity(*packYears, "pack-years", "{pack-years}")}});
        }
        for (const Ftnd& test : record.ftnds)
            addFtnd(test);
    }

    Json entries = Json::array();

private:
    /// The key is the same in each export of the same entry, so that a receiver can tell it again.
    void add(const char* type, const QString& key, const Json& content, const char* profile = nullptr)
    {
        const QString id =
            QUuid::createUuidV5(m_space, key + QString::number(m_seen[key]++)).toString(QUuid::WithoutBraces);
        Json resource{{"resourceType", type}, {"id", id}};
        if (profile)
            resource["meta"]["profile"] =
                Json::array({std::string("http://hl7.org/fhir/StructureDefinition/") + profile});
        if (m_isDemo)
            resource["meta"]["security"] =
                Json::array({{{"system", "http://terminology.hl7.org/CodeSystem/v3-ActReason"},
                              {"code", "HTEST"},
                              {"display", "test health data"}}});
        resource.update(content);
        entries.push_back({{"fullUrl", u"urn:uuid:"_s + id}, {"resource", std::move(resource)}});
    }

    template <class When>
    void observe(const char* category, const Json& code, const When& when, const Json& result,
                 const char* profile = nullptr)
    {
        Json observation{
            {"status", "final"},
            {"category",
             Json::array({{{"coding", Json::array({coding("http://terminology.hl7.org/CodeSystem/observation-category",
                                                          category)})}}})},
            {"code", code},
            {"subject", {{"reference", entries[0]["fullUrl"]}}},
            {"effectiveDateTime", when.toString(Qt::ISODate)}};
        observation.update(result);
        add("Observation", code["text"].template get<QString>() + when.toString(Qt::ISODate), observation, profile);
    }

    void observeRate(double perDay, const QDateTime& when)
    {
        observe("social-history", coded("Cigarettes a day", {coding(snomed, "230056004"), coding(loinc, "64218-1")}),
                when, {{"valueQuantity", quantity(perDay, "per day", "/d")}});
    }

    void addPatient(const Patient& patient, const QString& idSystem, bool identified)
    {
        Json resource{{"identifier", Json::array({{{"system", idSystem}, {"value", patient.code}}})},
                      {"gender", nameOf(patient.sex)},
                      {"birthDate", patient.born.toString(identified ? u"yyyy-MM-dd" : u"yyyy")}};
        if (identified)
            resource["name"] = Json::array({{{"text", patient.name}}});
        for (const auto& [system, value] : {std::pair("phone", patient.phone), {"email", patient.email}})
            if (!value.isEmpty())
                resource["telecom"].push_back({{"system", system}, {"value", value}});
        if (!patient.address.isEmpty())
            resource["address"] = Json::array({{{"text", patient.address}}});
        add("Patient", {}, resource);

        static constexpr PerValue<Smoking, std::pair<const char*, const char*>> statuses{
            {{{"Smoker", "77176002"},
              {"Former smoker", "8517006"},
              {"Never smoked", "266919005"},
              {"Unknown", "266927001"}}}};
        for (const auto& [since, status] : patient.smoking.changes())
            observe(
                "social-history", coded("Smoking status", {coding(loinc, "72166-2")}), since,
                {{"valueCodeableConcept", coded(statuses[status].first, {coding(snomed, statuses[status].second)})}});
    }

    void observeVital(Vital vital, double value, const QDateTime& when, Json result = Json::object())
    {
        struct Kind {
            Json code;
            const char* unit;
            const char* profile;
        };
        static const PerValue<Vital, Kind> kinds{
            {{{coded("Oxygen saturation", {coding(loinc, "2708-6"), coding(loinc, "59408-5")}), "%", "oxygensat"},
              {coded("Pulse", {coding(loinc, "8867-4")}), "/min", "heartrate"},
              {coded("Respiration rate", {coding(loinc, "9279-1")}), "/min", "resprate"},
              {coded("Perfusion index", {coding(loinc, "61006-3")}), "%", nullptr},
              {coded("Pleth variability index", {coding(ownCodes, "pvi")}), "%", nullptr}}}};
        const auto& [code, unit, profile] = kinds[vital];
        result["valueQuantity"] = quantity(value, unit, unit);
        observe(profile ? "vital-signs" : "exam", code, when, result, profile);
    }

    void addSession(const Session& session)
    {
        for (const Vital vital : valuesOf<Vital>())
            if (const Summary summary = session.summaryOf(vital); summary.count > 0)
                observeVital(
                    vital, summary.mean, session.started,
                    {{"method",
                      {{"text", "Mean of " + std::to_string(summary.count) + " oximeter samples, 2 seconds apart"}}}});
        observePressure(session.pressure, session.started);
    }

    void observePressure(const std::optional<BloodPressure>& pressure, const QDateTime& when)
    {
        const auto component = [](const char* text, const char* code, int value) {
            return Json{{"code", coded(text, {coding(loinc, code)})},
                        {"valueQuantity", quantity(value, "mmHg", "mm[Hg]")}};
        };
        if (pressure)
            observe("vital-signs", coded("Blood pressure", {coding(loinc, "85354-9")}), when,
                    {{"component",
                      {component("Systolic pressure", "8480-6", pressure->systolic),
                       component("Diastolic pressure", "8462-4", pressure->diastolic)}}},
                    "bp");
    }

    void addFtnd(const Ftnd& test)
    {
        // LOINC's codes for the items stand for their answers, such as cigarettes a day, and not for points.
        Json items;
        for (int i = 0; i < ftndItemCount; ++i)
            items.push_back({{"code", coded(("FTND item " + std::to_string(i + 1) + ", points").c_str(),
                                            {coding(ownCodes, ("ftnd-item-" + std::to_string(i + 1)).c_str())})},
                             {"valueQuantity", quantity(test.points[i], "points", "{score}")}});
        Json values{{"valueQuantity", quantity(test.total(), "points", "{score}")}};
        if (!test.importedTotal)
            values["component"] = items;
        observe("survey", coded("FTND total", {coding(ownCodes, "ftnd-total")}), test.taken, values);
    }

    bool m_isDemo;
    QUuid m_space;
    std::map<QString, int> m_seen;
};

} // namespace

Json fhirBundle(Store& store, const PatientChart& chart)
{
    return {{"resourceType", "Bundle"},
            {"type", "collection"},
            {"entry", BundleEntries(store, chart.clinic.isDemo, chart.record.withoutVoided(), true).entries}};
}

Json exportFhir(Clinic& clinic, Id patient)
{
    return clinic.command(Right::AnyUser, [&](Store& store) {
        store.audit(AuditAction::ExportPatient, patient, patient);
        return fhirBundle(store, readChart(store, patient));
    });
}

void writeFhirBundle(Clinic& clinic, Sharing sharing, const QString& path, const Progress& progress)
{
    // Entry by entry, since a whole clinic's JSON would not fit in memory.
    FileWriter file(path);
    QByteArray before = "{\"resourceType\": \"Bundle\", \"type\": \"collection\", \"entry\": [\n";
    const bool isDemo = viewClinic(clinic).isDemo;
    const auto take = [&](const PatientRecord& record) {
        for (const Json& entry : BundleEntries(clinic.store(), isDemo, record, sharing.identified).entries)
            file.write(std::exchange(before, ",\n") + QByteArray::fromStdString(entry.dump()));
    };
    shareRecords(clinic, sharing, take, progress);
    file.write("\n]}\n");
    file.commit();
}

} // namespace nico
