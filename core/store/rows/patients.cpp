#include "core/store/rows/patients.h"

#include "core/base/text/json_text.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

std::vector<PatientEntry> selectEntries(Store& store, const QByteArray& condition, QVariantList parameters, int limit)
{
    // The inner query reads the index alone.
    Rows rows =
        store.database().query("SELECT id, code, name, born FROM patients WHERE id IN (SELECT id FROM patients WHERE " +
                                   condition + " ORDER BY name_key, code_key LIMIT ?) ORDER BY +name_key, id",
                               parameters << limit);
    std::vector<PatientEntry> found;
    while (rows.next())
        found.push_back({.id = rows.get<Id>("id"),
                         .code = rows.get<QString>("code"),
                         .name = rows.get<QString>("name"),
                         .born = rows.get<QDate>("born")});
    return found;
}

void insertConsentChanges(Store& store, Id id, const Patient& before, const Patient& after)
{
    for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>()) {
        const ConsentChange change{.changed = now(), .kind = kind, .given = after.*consentField(kind)};
        if (change.given != before.*consentField(kind))
            store.database().insert("consents", valuesToStore(change).set("author", store.userId()).set("patient", id));
    }
}

void insertSmoking(Store& store, Id id, const Patient& patient)
{
    for (const auto& [since, statement] : patient.smoking.stated)
        store.database().insert("smoking_statuses", ColumnValues()
                                                        .set("patient", id)
                                                        .set("since", since)
                                                        .set("status", statement.status)
                                                        .set("after_visit", statement.afterVisit));
}

} // namespace

Id insertPatient(Store& store, const Patient& patient)
{
    const Id id = store.database().insert(tableOf<Patient>, valuesToStore(patient).set("author", store.userId()));
    store.audit(AuditAction::AddPatient, id, id);
    insertConsentChanges(store, id, {}, patient);
    insertSmoking(store, id, patient);
    return id;
}

void revisePatient(Store& store, const Patient& before, const Patient& after)
{
    reviseRecord(store, after, AuditAction::EditPatient);
    insertConsentChanges(store, after.id, before, after);
    if (after.smoking.stated == before.smoking.stated)
        return;
    Json statuses = Json::object();
    for (const auto& [since, statement] : before.smoking.stated)
        statuses[since.toString(Qt::ISODate).toStdString()] = nameOf(statement.status);
    keepEarlierValues(store, after.id, "smoking_statuses", after.id, statuses);
    store.database().run("DELETE FROM smoking_statuses WHERE patient = ?", {after.id});
    insertSmoking(store, after.id, after);
}

Id selectPatientWithCode(Store& store, const QString& code)
{
    return store.database().integer("SELECT id FROM patients WHERE code_key = ?", {folded(code)});
}

int countPatients(Store& store)
{
    return static_cast<int>(store.database().integer("SELECT count(*) FROM patients"));
}

QString selectUnusedCode(Store& store)
{
    const Id number = store.database().integer(
        "WITH RECURSIVE tried(n) AS (SELECT ifnull(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'patients' "
        "UNION ALL SELECT n + 1 FROM tried JOIN patients ON code_key = printf('p%04d', n)) SELECT max(n) FROM tried");
    return u"P%1"_s.arg(number, 4, 10, QChar(u'0'));
}

std::vector<PatientEntry> selectPatients(Store& store, const QString& text, int limit)
{
    constexpr int maxWords = 8;
    const auto date = readDate(text);
    QStringList words = folded(text).replace(u',', u' ').split(u' ', Qt::SkipEmptyParts).mid(0, maxWords);
    QByteArray sql = "born IN (?, ?) OR (1";
    QVariantList parameters{date ? date->dayFirst : QDate(), date ? date->monthFirst : QDate()};
    for (const QString& word : words) {
        sql += " AND (instr(name_key, ?) OR instr(code_key, ?) OR instr(born, ?))";
        parameters << word << word << word;
    }
    return selectEntries(store, sql + ")", parameters, limit);
}

std::vector<PatientEntry> selectPatientsBornLike(Store& store, QDate born)
{
    return selectEntries(store, "substr(born, 1, 4) = ? OR substr(born, 6) = ?",
                         {QString::number(born.year()), born.toString(u"MM-dd")}, -1);
}

std::vector<PatientEntry> selectFormerIdentities(Store& store, Id patient)
{
    std::vector<PatientEntry> found;
    for (Rows rows = store.database().query(
             "SELECT patient, content FROM earlier_values WHERE source = 'patients' AND ?1 IN (0, patient)", {patient});
         rows.next();) {
        const Json earlier = Json::parse(rows.get<QByteArray>("content").toStdString());
        found.push_back({.id = rows.get<Id>("patient"),
                         .code = earlier["code"].get<QString>(),
                         .name = earlier["name"].get<QString>(),
                         .born = QDate::fromString(earlier["born"].get<QString>(), Qt::ISODate)});
    }
    return found;
}

} // namespace nico
