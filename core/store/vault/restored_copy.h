#pragma once

#include "core/store/store.h"

// A restored clinic is a copy until an administrator makes it the clinic in use.
namespace nico {

/// Inside a transaction. `backup` is where it came from.
void markAsRestored(Store& store, const QString& backup, const QDateTime& made);
void markAsInUse(Store& store);

/// If a ledger shows that a restored copy has been put to use in this clinic's place, it takes no more changes.
void noteReplacement(Store& store);

bool isRestoredCopy(Store& store);
qint64 inUseSinceOf(Store& store);
QByteArrayList disownedBy(Store& store);
/// Empty if there has been none.
QByteArray lastRestoreOf(Store& store);
/// A name for each restore that this database has been through, oldest first.
QByteArrayList restoresOf(Store& store);
/// What the ledger says from before this stamp, the clinic may have missed. From then on it has gone its own way.
qint64 heedsLedgerUntil(Store& store);

} // namespace nico
