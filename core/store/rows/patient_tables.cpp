#include "core/store/rows/patient_tables.h"

#include "core/base/text/json_text.h"

namespace nico {
namespace {

constexpr const char* ofSessions = "session IN (SELECT id FROM sessions WHERE patient = ?1)";

constexpr auto allPatientTables = std::to_array<PatientTable>({
    {"earlier_values", "patient"},
    {"estimates", nullptr, ofSessions},
    {"samples", nullptr, ofSessions},
    {"wave_parts", nullptr, ofSessions},
    {"wave_measures", nullptr, ofSessions},
    {"alerts", "patient"},
    {"sessions", "patient"},
    {"issued_days", nullptr,
     "week IN (SELECT w.id FROM issued_weeks w JOIN plans p ON p.id = plan WHERE patient = ?1)"},
    {"issued_weeks", nullptr, "plan IN (SELECT id FROM plans WHERE patient = ?1)"},
    {"plans", "patient"},
    {"diary_days", "patient"},
    {"ftnds", "patient"},
    {"outlooks", nullptr, "intake IN (SELECT id FROM intakes WHERE patient = ?1)"},
    {"intakes", "patient"},
    {"attempts", "patient"},
    {"visits", "patient"},
    {"appointments", "patient"},
    {"calls", "patient"},
    {"imported_facts", "patient"},
    {"consents", "patient"},
    {"smoking_statuses", "patient"},
    {"merges", "kept"},
    {"patients", nullptr, "id = ?1"},
});

QByteArray rowsOfPatient(const PatientTable& table)
{
    QByteArrayList conditions;
    if (table.patientColumn)
        conditions << table.patientColumn + QByteArray(" = ?1");
    if (table.condition)
        conditions << table.condition;
    return QByteArray("FROM ") + table.name + " WHERE " + conditions.join(" OR ");
}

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

} // namespace

std::span<const PatientTable> patientTables()
{
    return allPatientTables;
}

Json selectAllRows(Store& store, Id patient)
{
    Json all;
    const auto add = [&](const PatientTable& table) {
        Json& rowsOfTable = all[table.name] = Json::array();
        for (Rows rows = store.database().query("SELECT * " + rowsOfPatient(table), {patient}); rows.next();)
            rowsOfTable.push_back(readableRow(rows));
    };
    std::for_each(allPatientTables.rbegin(), allPatientTables.rend(), add);
    // A starter model's figures stay off all that a patient is handed.
    add({"outlooks", nullptr,
         "intake IN (SELECT id FROM intakes WHERE patient = ?1) AND model IN (SELECT id FROM models WHERE study != "
         "'shipped')"});
    add({"audit", nullptr, "patient IN (SELECT ?1 UNION SELECT removed FROM merges WHERE kept = ?1)"});
    for (Rows users = store.database().query("SELECT id, name FROM users ORDER BY id"); users.next();)
        all["users"].push_back(users.toJson());
    return all;
}

std::vector<Id> selectIdsEverHeld(Store& store, Id patient)
{
    return store.database().ids("SELECT ?1 AS id UNION SELECT removed FROM merges WHERE kept = ?1", {patient});
}

void deleteAllRows(Store& store, Id patient)
{
    for (const PatientTable& table : allPatientTables)
        store.database().run("DELETE " + rowsOfPatient(table), {patient});
}

void moveAllRows(Store& store, Id kept, Id duplicate)
{
    Database& database = store.database();
    const auto move = [&](const QByteArray& table, const QByteArray& column) {
        database.run("UPDATE " + table + " SET " + column + " = ? WHERE " + column + " = ?", {kept, duplicate});
    };
    database.run("DELETE FROM smoking_statuses WHERE patient = ?", {duplicate});
    for (const PatientTable& table : allPatientTables)
        if (table.patientColumn)
            move(table.name, table.patientColumn);
    move("model_members", "patient");
    database.insert("merges", ColumnValues().set("removed", duplicate).set("kept", kept));
    database.run("DELETE FROM patients WHERE id = ?", {duplicate});
}

} // namespace nico
