#include "core/store/audit/audit_chain.h"

#include "core/base/system/files.h"
#include "core/records/service/audit_action.h"

#include <QFile>

namespace nico {
namespace {

struct AuditLink {
    Id id = 0;
    QByteArray link;
};

AuditLink newestLink(Database& database)
{
    Rows rows = database.query("SELECT id, link FROM audit ORDER BY id DESC LIMIT 1");
    return rows.next() ? AuditLink{rows.get<Id>("id"), rows.get<QByteArray>("link")} : AuditLink{};
}

QByteArray linkOf(Id id, const AuditEntry& entry, const QByteArray& previous, const QByteArray& key)
{
    QByteArray message = previous;
    for (const qint64 number : {id, entry.logged.toSecsSinceEpoch(), qint64{entry.logged.offsetFromUtc()}, entry.user,
                                entry.patient, entry.subject})
        message += QByteArray::number(number) + ' ';
    return hashOf(message + entry.action.toUtf8(), key);
}

} // namespace

QByteArray auditKeyOf(Database& database)
{
    Rows rows = database.query("SELECT value FROM settings WHERE name = 'audit_key'");
    return rows.next() ? QByteArray::fromHex(rows.get<QByteArray>("value")) : QByteArray();
}

void appendAudit(Database& database, const QByteArray& key, const AuditEntry& entry)
{
    const AuditLink last = newestLink(database);
    database.insert("audit", ColumnValues()
                                 .set("id", last.id + 1)
                                 .set("logged", entry.logged)
                                 .set("user", entry.user)
                                 .set("action", entry.action)
                                 .set("patient", entry.patient)
                                 .set("subject", entry.subject)
                                 .set("link", linkOf(last.id + 1, entry, last.link, key)));
}

void saveAuditHead(Database& database, const QString& path)
{
    if (!QFile::exists(path) || reachesAuditHead(database, path))
        writeAuditHead(database, path);
}

void writeAuditHead(Database& database, const QString& path)
{
    const AuditLink last = newestLink(database);
    writeFile(path, QByteArray::number(last.id) + ' ' + last.link.toHex() + '\n');
}

bool reachesAuditHead(Database& database, const QString& path)
{
    const QByteArrayList head = QFile::exists(path) ? readFile(path).trimmed().split(' ') : QByteArrayList();
    return database.integer("SELECT count(*) FROM audit WHERE id = ? AND link = ?",
                            {head.value(0).toLongLong(), QByteArray::fromHex(head.value(1))}) == 1;
}

QStringList checkAuditChain(Database& database)
{
    const QByteArray key = auditKeyOf(database);
    QByteArray previous;
    for (Rows rows = database.query("SELECT * FROM audit ORDER BY id"); rows.next();) {
        const Id id = rows.get<Id>("id");
        const AuditEntry entry{.logged = rows.moment("logged"),
                               .user = rows.get<Id>("user"),
                               .action = rows.get<QString>("action"),
                               .patient = rows.get<Id>("patient"),
                               .subject = rows.get<Id>("subject")};
        previous = linkOf(id, entry, previous, key);
        if (previous != rows.get<QByteArray>("link"))
            return {tr("The audit trail was changed at or before entry %1.").arg(id)};
    }
    return {};
}

QStringList selectFindings(Database& database, const QString& headPath)
{
    const auto newest = [&](AuditAction action) {
        return database.integer("SELECT max(id) FROM audit WHERE patient = 0 AND action = ?", {auditNameOf(action)});
    };
    const Id accepted = newest(AuditAction::AcceptFindings);
    QStringList findings;
    if (const Id lost = newest(AuditAction::FindHeadMissing); lost > accepted)
        findings << tr("The file with the audit trail's last entry was once missing, so entries before %1 may have "
                       "been cut.")
                        .arg(lost);
    if (!QFile::exists(headPath))
        findings << tr("The file with the audit trail's last entry is missing.");
    else if (!reachesAuditHead(database, headPath))
        findings << tr("Entries are missing from the end of the audit trail.");
    if (newest(AuditAction::MendKeyFile) > accepted)
        findings << tr("The key file was damaged, and has been mended from the database. The disk may be failing.");
    return findings;
}

} // namespace nico
