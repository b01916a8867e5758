#pragma once

#include "core/store/vault/key_file.h"
#include "core/store/vault/ledger_entries.h"

namespace nico {

/// One clinic's ledger in one place. It is also a second key file, with which today's logins open older backups.
struct LedgerFile {
    QString path;
    QDateTime written;
    /// The restore that made its writer, while that is only a copy. Empty for a clinic in use.
    QByteArray copy;
    /// The last restore that its writer has been through, and the stamp from which that has been the clinic in use.
    QByteArray lineage;
    qint64 inUseSince = 0;
    /// The lineages of copies that were put to use and then given up, as after a drill.
    QByteArrayList disowned;
    /// What is sealed to them unlocks `lockedKeys`.
    KeyFile logins;
    /// The database's keys. They are not among the entries, which a former user could read.
    QByteArray lockedKeys;
    QByteArrayList keyHashes;
    QByteArray lockedEntries;

    /// Of the logins and keys that the database has now.
    static LedgerFile of(Store& store, const LedgerEntries& entries, const QByteArray& copy);
    /// Empty if it is missing, damaged or from a newer version.
    static std::optional<LedgerFile> read(const QString& path);
    void write(const QString& toPath) const;

    /// Empty unless it is this clinic's.
    [[nodiscard]] std::optional<LedgerEntries> entries(Store& store) const;
    [[nodiscard]] std::vector<Secret> databaseKeys(const KeyHolder& holder, const KeyPair& pair) const;
    [[nodiscard]] bool holdsKey(const Secret& databaseKey) const;
};

} // namespace nico
