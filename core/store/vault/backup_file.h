#pragma once

#include "core/base/progress.h"
#include "core/store/store.h"

#include <set>

// A backup is one line of JSON, with the key file and the audit head, then the encrypted database, then a BLAKE2b
// hash of both.
namespace nico {

void writeBackupFile(Store& store, const QString& path, const Progress& progress);

struct UnpackedBackup {
    QDateTime made;
    /// Named in the first line, since today's logins need a ledger before they can open the database.
    std::set<QString> ledgerFolders;
};

/// Puts the clinic's files into the folder. Throws for a damaged file, and for one from a newer version.
UnpackedBackup unpackBackupFile(const QString& path, const NewFolder& folder, const Progress& progress);

bool isWholeBackupFile(const QString& path);

/// From its first line alone. Invalid unless the file is a backup of this clinic.
[[nodiscard]] QDateTime whenBackedUp(Store& store, const QString& path);
/// Whatever state the rest is in.
bool beginsAsBackupFile(const QString& path);

} // namespace nico
