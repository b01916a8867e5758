#pragma once

#include "core/store/sql/database.h"

namespace nico {

/// Who did what to which row. It holds ids and no names, so that erasing a patient leaves it whole.
struct AuditEntry {
    QDateTime logged;
    Id user = 0;
    QString action;
    Id patient = 0;
    Id subject = 0;
};

/// The key that a clinic keeps for life, and shares only with its backups.
QByteArray auditKeyOf(Database& database);

/// Each entry's link is a keyed hash of the entry and the link before it.
void appendAudit(Database& database, const QByteArray& key, const AuditEntry& entry);

/// Writes the newest link to a file outside the database, which shows if entries are cut from the end.
/// A head that the chain does not reach is evidence, and is left as it is.
void saveAuditHead(Database& database, const QString& path);
/// The same over whatever is there.
void writeAuditHead(Database& database, const QString& path);
/// The head may lag behind after a crash, but never lead. False if it is missing.
bool reachesAuditHead(Database& database, const QString& path);

/// Where the chain was changed; empty if it is whole.
QStringList checkAuditChain(Database& database);
/// What has happened to the files beside the database since an administrator last looked into it.
QStringList selectFindings(Database& database, const QString& headPath);

} // namespace nico
