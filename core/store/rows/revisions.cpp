#include "core/store/rows/revisions.h"

#include "core/base/text/json_text.h"

namespace nico {

Id insertRow(Store& store, const char* table, ColumnValues values, AuditAction action, Id patient)
{
    const Id id = store.database().insert(table, values.set("author", store.userId()));
    store.audit(action, patient, id);
    return id;
}

void reviseRow(Store& store, const char* table, Id row, int revision, ColumnValues values, AuditAction action,
               const QString& reason)
{
    const Json before = selectRow(store, table, row);
    if (before["revision"] != revision)
        failAsChangedMeanwhile();
    // A patient's own row has no such column.
    const Id patient = before.value("patient", row);
    keepEarlierValues(store, patient, table, row, before, reason);
    store.database().update(table, row, values.set("author", store.userId()).set("revision", revision + 1));
    store.audit(action, patient, row);
    // A row that is moved to the right patient takes its past along, to be erased and handed over with theirs.
    if (const Id owner = selectRow(store, table, row).value("patient", row); owner != patient) {
        store.database().run("UPDATE earlier_values SET patient = ? WHERE source = ? AND row = ?",
                             {owner, toQt(table), row});
        store.audit(action, owner, row);
    }
}

void failAsChangedMeanwhile()
{
    fail(ErrorKind::Denied, tr("Someone else has changed this meanwhile. Open it again."));
}

Json selectRow(Store& store, const char* table, Id row)
{
    Rows rows = store.database().query(QByteArray("SELECT * FROM ") + table + " WHERE id = ?", {row});
    if (!rows.next())
        fail(ErrorKind::BadInput, tr("That record no longer exists."));
    return rows.toJson();
}

void keepEarlierValues(Store& store, Id patient, const char* table, Id row, const Json& content, const QString& reason)
{
    store.database().insert("earlier_values", ColumnValues()
                                                  .set("patient", patient)
                                                  .set("source", toQt(table))
                                                  .set("row", row)
                                                  .set("content", toQt(content.dump()))
                                                  .set("reason", reason)
                                                  .set("author", store.userId())
                                                  .set("replaced", now()));
}

std::vector<Correction> selectCorrections(Store& store, const char* table, Id row)
{
    Rows rows = store.database().query(
        "SELECT replaced_at, replaced_offset, name, reason FROM earlier_values e "
        "JOIN users ON users.id = e.author WHERE source = ? AND row = ? AND reason != '' ORDER BY e.id",
        {toQt(table), row});
    std::vector<Correction> corrections;
    while (rows.next())
        corrections.push_back({.when = rows.moment("replaced"),
                               .author = rows.get<QString>("name"),
                               .reason = rows.get<QString>("reason")});
    return corrections;
}

} // namespace nico
