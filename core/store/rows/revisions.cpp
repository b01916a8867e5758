#include "core/store/rows/revisions.h"

#include "core/base/json.h"
#include "core/base/text/dates.h"

#include <nlohmann/json.hpp>

namespace nico {
namespace {

/// A JSON object of each column's value as text.
QString contentOf(Database& database, const QByteArray& table, Id row)
{
    Rows values = database.query("SELECT * FROM " + table + " WHERE id = ?", {row});
    if (!values.next())
        fail(ErrorKind::BadInput, tr("That record no longer exists."));
    Json content;
    for (Rows columns = database.query("PRAGMA table_info(" + table + ")"); columns.next();) {
        columns.integer();
        const std::string name = columns.bytes().toStdString();
        content[name] = values.bytes().toStdString();
    }
    return toQt(content.dump());
}

} // namespace

void keepEarlierValues(Clinic& clinic, const Revision& revision, const QString& content)
{
    clinic.database().run("INSERT INTO earlier_values VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                          {revision.patient, toQt(revision.table), revision.row,
                           content.isEmpty() ? contentOf(clinic.database(), revision.table, revision.row) : content,
                           revision.reason, clinic.userId(), now()});
}

void revise(Clinic& clinic, const Revision& revision, const QByteArray& assignments, QVariantList values)
{
    clinic.transact([&] {
        keepEarlierValues(clinic, revision);
        clinic.database().run(QByteArray("UPDATE ") + revision.table + " SET " + assignments +
                                  ", author = ?, revision = revision + 1 WHERE id = ?",
                              values << clinic.userId() << revision.row);
        clinic.audit(revision.action, revision.patient, revision.row);
    });
}

void requireUnchanged(Clinic& clinic, const QByteArray& table, Id row, int loadedRevision)
{
    if (clinic.database().integer("SELECT revision FROM " + table + " WHERE id = ?", {row}) != loadedRevision)
        fail(ErrorKind::Denied, tr("Someone else has changed this meanwhile. Open it again."));
}

Id saveRow(Clinic& clinic, const Revision& revision, int loadedRevision, const QByteArray& columns,
           const QVariantList& values)
{
    Database& database = clinic.database();
    const QByteArray table = revision.table;
    Id id = revision.row;
    clinic.transact([&] {
        if (id == 0) {
            id = database.insert("INSERT INTO " + table + " (" + columns + ", author) VALUES (?" +
                                     QByteArray(", ?").repeated(columns.count(',') + 1) + ")",
                                 values + QVariantList{clinic.userId()});
            clinic.audit(revision.action, table == "patients" ? id : revision.patient, id);
        } else {
            requireUnchanged(clinic, table, id, loadedRevision);
            revise(clinic, revision, QByteArray(columns).replace(",", " = ?,") + " = ?", values);
        }
    });
    return id;
}

void voidRow(Clinic& clinic, Revision revision)
{
    revision.reason = checkedText(revision.reason, tr("The reason"), longestNote);
    revise(clinic, revision, "void_reason = ?", {revision.reason});
}

std::vector<GivenReason> reasonsFor(Clinic& clinic, const char* table, Id row)
{
    std::vector<GivenReason> reasons;
    Rows rows = clinic.database().query("SELECT replaced_at, replaced_offset, users.name, reason FROM earlier_values e "
                                        "JOIN users ON users.id = e.author "
                                        "WHERE source = ? AND row = ? AND reason != '' ORDER BY e.id",
                                        {toQt(table), row});
    while (rows.next())
        reasons.push_back({rows.moment(), rows.text(), rows.text()});
    return reasons;
}

} // namespace nico
