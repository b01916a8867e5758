#pragma once

#include "core/store/store.h"
#include "core/store/vault/key_file.h"

// The database holds the key file's true content, so a change of a login commits or rolls back with its transaction.
// The file is a copy, for those who have yet to get in.
namespace nico {

KeyFile storedKeys(Store& store);
/// Inside a transaction. Until that has committed the file holds both the old locks and the new, so that whichever
/// count after a crash are there.
void putKeys(Store& store, const KeyFile& keys);
/// For a database that holds none yet. It takes only the holders whose public keys it knows.
void takeOverKeys(Store& store, KeyFile keys);

/// Writes the file anew unless it is as stored. If it was damaged, the audit trail says so.
void mendKeyFile(Store& store);

/// The database's key, and those that its older backups are under.
std::vector<Secret> allDatabaseKeys(Store& store);
void keepFormerKey(Store& store, const Secret& key);

} // namespace nico
