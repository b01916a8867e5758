#include "core/store/vault/removals.h"

#include "core/base/sequence.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/rows/record_reader.h"
#include "core/store/vault/ledger.h"

namespace nico {
namespace {

// Row ids are used again after a restore, so a record is known by the audit link of its first entry.
std::map<Id, QByteArray> tokensOfRecords(Store& store, const QByteArray& records, const QVariantList& parameters)
{
    std::map<Id, QByteArray> tokens;
    for (Rows rows = store.database().query(
             "SELECT p.id, (SELECT link FROM audit WHERE patient = p.id ORDER BY id LIMIT 1) AS link FROM (" + records +
                 ") p",
             parameters);
         rows.next();) {
        const Id id = rows.get<Id>("id");
        tokens[id] = store.keyedHash("erased " + QByteArray::number(id) + rows.get<QByteArray>("link")).toHex();
    }
    return tokens;
}

void noteRemoval(Store& store, Removal::Kind kind, Id patient, ConsentChange::Kind consent = {})
{
    QByteArrayList tokens;
    for (const Id record : selectIdsEverHeld(store, patient))
        tokens.insert(record == patient ? 0 : tokens.size(),
                      tokensOfRecords(store, "SELECT ? AS id", {record}).at(record));
    putInLedger(store,
                {{randomBytes(12).toHex(), ledgerEntry(nextStamp(store), removalToJson(kind, tokens, consent))}});
    publishWithCommit(store);
}

} // namespace

void noteErasure(Store& store, Id patient)
{
    noteRemoval(store, Removal::Kind::Erasure, patient);
}

void noteMerge(Store& store, Id kept)
{
    noteRemoval(store, Removal::Kind::Merge, kept);
    // A backup may hold only the record that had the consent.
    const Patient merged = readRecord(store, kept, {}).patient;
    for (const ConsentChange::Kind consent : valuesOf<ConsentChange::Kind>())
        if (!(merged.*consentField(consent)))
            noteWithdrawal(store, kept, consent);
}

void noteWithdrawal(Store& store, Id patient, ConsentChange::Kind consent)
{
    noteRemoval(store, Removal::Kind::Withdrawal, patient, consent);
}

std::vector<Removal> removalsIn(Store& store, const LedgerEntries& entries)
{
    std::multimap<qint64, Json> byStamp;
    for (const auto& [subject, entry] : entries)
        if (Json json = entry.json(); json.contains("records"))
            byStamp.emplace(entry.stamp, std::move(json));
    if (byStamp.empty())
        return {};

    std::map<std::string, Id> records;
    for (const auto& [id, token] : patientTokens(store))
        records[token.toStdString()] = id;
    std::vector<Removal> removals;
    for (const auto& [stamp, json] : byStamp) {
        removals.push_back({parseName<Removal::Kind>(json.at("kind").get<QString>()),
                            parseName<ConsentChange::Kind>(json.at("consent").get<QString>())});
        for (const Json& token : json.at("records"))
            if (const auto found = records.find(token.get<std::string>()); found != records.end())
                removals.back().records.push_back(found->second);
    }
    return removals;
}

std::vector<Id> patientsHolding(Store& store, const std::vector<Id>& records)
{
    std::vector<Id> patients;
    for (const Id record : records) {
        const Id patient = store.database().integer(
            "SELECT id FROM patients WHERE id = ?1 UNION SELECT kept FROM merges WHERE removed = ?1", {record});
        if (patient != 0 && !contains(patients, patient))
            patients.push_back(patient);
    }
    return patients;
}

std::map<Id, QByteArray> patientTokens(Store& store)
{
    return tokensOfRecords(store, "SELECT id FROM patients UNION SELECT removed FROM merges", {});
}

Json removalToJson(Removal::Kind kind, const QByteArrayList& tokens, ConsentChange::Kind consent)
{
    Json json{{"kind", nameOf(kind)}, {"consent", nameOf(consent)}};
    for (const QByteArray& token : tokens)
        json["records"].push_back(token.toStdString());
    return json;
}

} // namespace nico
