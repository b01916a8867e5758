#pragma once

#include "core/store/vault/ledger_file.h"

#include <set>

// A backup cannot know what was taken away after it was made. So a clinic keeps its ledger in its own folder, beside
// its backups, and in the computer account's folder, and a restored clinic heeds all that it can reach. Each clinic
// writes files of its own, so that one cannot overwrite what another knows.
namespace nico {

/// Inside a transaction that notes a removal or changes a login. The files are written before it commits, so nothing
/// takes effect that they lack. If it then does not commit, the next writing takes that back.
void publishWithCommit(Store& store);
/// Brings the files up to date that are not, as on a drive that was unplugged. A place that cannot be written is
/// passed over.
void publishLedger(Store& store);

/// The folders in which this clinic, or the one that it was restored from, may have a ledger.
std::set<QString> ledgerFolders(Store& store);

struct LedgersFound {
    std::vector<LedgerFile> files;
    QStringList unreadable;
};
/// Those of the clinic with that key file, in those folders and the account's. It needs no login.
LedgersFound findLedgers(const KeyFile& keys, std::set<QString> folders);

/// What other ledgers say, and a restored clinic has missed.
struct LedgerNews {
    LedgerEntries missed;
    /// When the newest was written; invalid if none was found.
    QDateTime knownUntil;
    /// One was in a clinic's own folder, where it is never behind.
    bool isComplete = false;
    QStringList unreadable;
};
/// Entries from the stamp `until` on are passed over.
LedgerNews readLedgers(Store& store, const std::set<QString>& folders, qint64 until);

} // namespace nico
