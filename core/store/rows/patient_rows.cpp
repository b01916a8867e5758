#include "core/store/rows/patient_rows.h"

#include "core/base/text/json_text.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/contacts.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/models.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/plans.h"
#include "core/store/rows/revisions.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

constexpr const char* ofPatient = "patient = ?1";
constexpr const char* ofSessions = "session IN (SELECT id FROM sessions WHERE patient = ?1)";

constexpr auto ownedRows = std::to_array<OwnedRows>({
    {"earlier_values", "patient = ?1 OR (source = 'sessions' AND row IN (SELECT id FROM sessions WHERE patient = ?1)) "
                       "OR (source = 'alerts' AND row IN (SELECT id FROM alerts WHERE patient = ?1))"},
    {"estimates", ofSessions},
    {"samples", ofSessions},
    {"wave_parts", ofSessions},
    {"wave_measures", ofSessions},
    {"alerts", ofPatient},
    {"sessions", ofPatient},
    {"issued_days", "week IN (SELECT w.id FROM issued_weeks w JOIN plans p ON p.id = plan WHERE patient = ?1)"},
    {"issued_weeks", "plan IN (SELECT id FROM plans WHERE patient = ?1)"},
    {"plans", ofPatient},
    {"diary_days", ofPatient},
    {"ftnds", ofPatient},
    {"outlooks", "intake IN (SELECT id FROM intakes WHERE patient = ?1)"},
    {"intakes", ofPatient},
    {"visits", ofPatient},
    {"attempts", ofPatient},
    {"appointments", ofPatient},
    {"calls", ofPatient},
    {"consents", ofPatient},
    {"smoking_statuses", ofPatient},
    {"merges", "kept = ?1"},
    {"patients", "id = ?1"},
});

/// Times become ISO text, for whoever reads the rows without the program.
Json readableRow(const Rows& rows)
{
    const Json stored = rows.toJson();
    Json row;
    for (const auto& [column, value] : stored.items()) {
        if (column.ends_with("_at") && value.is_number())
            row[column] = QDateTime::fromSecsSinceEpoch(value)
                              .toOffsetFromUtc(stored.value(column.substr(0, column.size() - 2) + "offset", 0))
                              .toString(Qt::ISODate);
        else if (!column.ends_with("_offset") && !column.ends_with("_key") && column != "link")
            row[column] = value;
    }
    return row;
}

Patient mergedDetails(Patient kept, const Patient& other)
{
    for (const auto field : {&Patient::phone, &Patient::email, &Patient::address, &Patient::doctor})
        if ((kept.*field).isEmpty())
            kept.*field = other.*field;
    if (!kept.medicines.contains(other.medicines, Qt::CaseInsensitive))
        kept.medicines += (kept.medicines.isEmpty() ? QString() : u"; "_s) + other.medicines;
    kept.sex = kept.sex == Sex::Unknown ? other.sex : kept.sex;
    kept.pregnant |= other.pregnant;
    kept.allowsContact &= other.allowsContact;
    kept.researchConsent &= other.researchConsent;
    kept.smoking.insert(other.smoking.begin(), other.smoking.end());
    return kept;
}

/// A day that both have keeps the count of `kept`, unless that is missing or only recalled.
void mergeDiaries(Clinic& clinic, Id kept, Id duplicate, const QString& reason)
{
    Database& database = clinic.database();
    std::vector<Id> losers;
    for (Rows both =
             database.query("SELECT CASE WHEN a.cigarettes IS NULL OR (a.recalled AND NOT b.recalled AND b.cigarettes "
                            "IS NOT NULL) THEN a.id ELSE b.id END "
                            "FROM diary_days a JOIN diary_days b USING (day) WHERE a.patient = ? AND b.patient = ?",
                            {kept, duplicate});
         both.next();)
        losers.push_back(both.integer());
    for (const Id row : losers) {
        keepEarlierValues(clinic, {"diary_days", row, kept, nullptr, reason});
        database.run("DELETE FROM diary_days WHERE id = ?", {row});
    }
}

/// One attempt entered twice would count twice, and once as given up.
void mergeAttempts(Clinic& clinic, Id patient, const QString& reason)
{
    const auto episodes = episodesOf(clinic, patient);
    const auto twin = std::ranges::adjacent_find(episodes, [](const Episode& first, const Episode& next) {
        return first.attempt.quitDate == next.attempt.quitDate || first.attempt.isMovedOn(next.attempt.setOn);
    });
    if (twin == episodes.end())
        return;
    Attempt kept = twin->attempt;
    const Attempt& later = std::next(twin)->attempt;
    kept.quitDate = later.quitDate;
    kept.aids = later.aids.empty() ? kept.aids : later.aids;
    kept.tobacco = later.tobacco == Tobacco::Unknown ? kept.tobacco : later.tobacco;
    kept.pregnant |= later.pregnant;
    if (later.departure)
        std::tie(kept.departure, kept.departed) = std::tie(later.departure, later.departed);
    saveAttempt(clinic, kept);
    clinic.database().run("UPDATE visits SET attempt = ? WHERE attempt = ?", {kept.id, later.id});
    voidAttempt(clinic, later, reason);
    mergeAttempts(clinic, patient, reason);
}

std::optional<Plan> runningPlanOf(Clinic& clinic, Id patient)
{
    const auto plans = plansOf(clinic, patient);
    return plans.empty() || plans.back().ended.isValid() ? std::nullopt : std::optional(plans.back());
}

} // namespace

std::span<const OwnedRows> patientTables()
{
    return ownedRows;
}

Json allRowsOf(Clinic& clinic, Id patient)
{
    Json all;
    const auto add = [&](const OwnedRows& owned) {
        Json& table = all[owned.table] = Json::array();
        for (Rows rows = clinic.database().query(
                 QByteArray("SELECT * FROM ") + owned.table + " WHERE " + owned.condition, {patient});
             rows.next();)
            table.push_back(readableRow(rows));
    };
    std::for_each(ownedRows.rbegin(), ownedRows.rend(), add);
    // A starter model's figures stay off all that a patient is handed.
    add({"outlooks", "intake IN (SELECT id FROM intakes WHERE patient = ?1) AND model IN (SELECT id FROM models WHERE "
                     "study != 'shipped')"});
    add({"audit", "patient IN (SELECT ?1 UNION SELECT removed FROM merges WHERE kept = ?1)"});
    for (const User& user : usersOf(clinic))
        all["users"].push_back({{"id", user.id}, {"name", user.name}});
    return all;
}

int erasePatient(Clinic& clinic, Id patient)
{
    Database& database = clinic.database();
    int models = 0;
    clinic.transact([&] {
        clinic.requireAdministrator();
        loadPatient(clinic, patient);
        models = dropModelsTrainedOn(clinic, patient);
        std::vector records{patient};
        for (Rows merged = database.query("SELECT removed FROM merges WHERE kept = ?", {patient}); merged.next();)
            records.push_back(merged.integer());
        for (const Id record : records)
            noteRemoval(clinic, patientToken(clinic, record));
        for (const auto& [table, condition] : ownedRows)
            database.run(QByteArray("DELETE FROM ") + table + " WHERE " + condition, {patient});
        clinic.audit("patient.erase", patient, patient);
    });
    database.emptyLog();
    publishRemovals(clinic);
    return models;
}

void mergePatients(Clinic& clinic, Id kept, Id duplicate)
{
    if (kept == duplicate)
        fail(ErrorKind::BadInput, tr("A patient cannot be merged with themselves."));
    Database& database = clinic.database();
    clinic.transact([&] {
        clinic.requireAdministrator();
        const Patient other = loadPatient(clinic, duplicate);
        const QString reason = tr("Merged with the record that had the ID %1.").arg(other.code);
        keepEarlierValues(clinic, {"patients", duplicate, kept, nullptr, reason});
        savePatient(clinic, mergedDetails(loadPatient(clinic, kept), other));
        mergeDiaries(clinic, kept, duplicate, reason);
        auto running = runningPlanOf(clinic, runningPlanOf(clinic, kept) ? kept : duplicate);
        if (bookedAppointment(clinic, kept))
            closeAppointment(clinic, duplicate);
        database.run("DELETE FROM smoking_statuses WHERE patient = ?", {duplicate});
        for (const auto& [table, condition] : ownedRows)
            if (QByteArrayView(condition).startsWith(ofPatient))
                database.run(QByteArray("UPDATE ") + table + " SET patient = ? WHERE patient = ?", {kept, duplicate});
        database.run("UPDATE model_members SET patient = ? WHERE patient = ?", {kept, duplicate});
        database.run("UPDATE merges SET kept = ? WHERE kept = ?", {kept, duplicate});
        database.run("INSERT INTO merges VALUES (?, ?)", {duplicate, kept});
        database.run("DELETE FROM patients WHERE id = ?", {duplicate});
        mergeAttempts(clinic, kept, reason);
        // A newer plan that has ended would hide it.
        if (running && !runningPlanOf(clinic, kept)) {
            running->patient = kept;
            addPlan(clinic, *running);
        }
        clinic.audit("patient.merge", kept, duplicate);
    });
}

} // namespace nico
