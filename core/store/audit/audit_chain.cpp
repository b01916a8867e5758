#include "core/store/audit/audit_chain.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"

#include <QFile>

namespace nico {
namespace {

struct AuditLink {
    Id id = 0;
    QByteArray link;
};

QByteArray auditKey(Database& database)
{
    Rows rows = database.query("SELECT value FROM settings WHERE name = 'audit_key'");
    return rows.next() ? QByteArray::fromHex(rows.bytes()) : QByteArray();
}

AuditLink newestLink(Database& database)
{
    Rows rows = database.query("SELECT id, link FROM audit ORDER BY id DESC LIMIT 1");
    return rows.next() ? AuditLink{rows.integer(), rows.bytes()} : AuditLink{};
}

struct AuditEntry {
    Id id;
    QDateTime logged;
    Id user;
    QString action;
    Id patient;
    Id subject;

    [[nodiscard]] QByteArray linkAfter(const QByteArray& previous, const QByteArray& key) const
    {
        QByteArray message = previous;
        for (const qint64 number :
             {id, logged.toSecsSinceEpoch(), qint64{logged.offsetFromUtc()}, user, patient, subject})
            message += QByteArray::number(number) + ' ';
        return hashOf(message + action.toUtf8(), key);
    }
};

bool reachesHead(Database& database, const QString& path)
{
    const QByteArrayList head = readFile(path).trimmed().split(' ');
    return database.integer("SELECT count(*) FROM audit WHERE id = ? AND link = ?",
                            {head.value(0).toLongLong(), QByteArray::fromHex(head.value(1))}) == 1;
}

} // namespace

void appendAudit(Database& database, Id user, const char* action, Id patient, Id subject)
{
    const AuditLink last = newestLink(database);
    const AuditEntry entry{last.id + 1, now(), user, toQt(action), patient, subject};
    database.run(
        "INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        {entry.id, entry.logged, user, entry.action, patient, subject, entry.linkAfter(last.link, auditKey(database))});
}

QByteArray clinicHash(Database& database, const QByteArray& message)
{
    return hashOf(message, hashOf("derived", auditKey(database)));
}

void saveAuditHead(Database& database, const QString& path)
{
    if (QFile::exists(path) && !reachesHead(database, path))
        return;
    const AuditLink last = newestLink(database);
    writeFile(path, QByteArray::number(last.id) + ' ' + last.link.toHex() + '\n');
}

QStringList checkAudit(Database& database, const QString& headPath)
{
    const QByteArray key = auditKey(database);
    QByteArray previous;
    for (Rows rows = database.query("SELECT * FROM audit ORDER BY id"); rows.next();) {
        const AuditEntry entry{rows.integer(), rows.moment(),  rows.integer(),
                               rows.text(),    rows.integer(), rows.integer()};
        previous = entry.linkAfter(previous, key);
        if (previous != rows.bytes())
            return {tr("The audit trail was changed at or before entry %1.").arg(entry.id)};
    }
    if (!QFile::exists(headPath))
        return {tr("The file with the audit trail's last entry is missing.")};
    if (Rows lost = database.query("SELECT id FROM audit WHERE patient = 0 AND action = ?", {toQt(headWasMissing)});
        lost.next())
        return {
            tr("The file with the audit trail's last entry was once missing, so entries before %1 may have been cut.")
                .arg(lost.integer())};
    if (!reachesHead(database, headPath))
        return {tr("Entries are missing from the end of the audit trail.")};
    return {};
}

} // namespace nico
