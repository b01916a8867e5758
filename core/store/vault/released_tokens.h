#pragma once

#include "core/store/vault/ledger_entries.h"

// Release 0.2.0 noted each removal as one bare token, in its database and in a file `removals-….txt` beside the
// backups. Such a token is a ledger entry of the kind "token", whose subject it is.
namespace nico {

LedgerEntries tokensReleasedIn(Store& store, const QString& folder);

/// Gives each token that names something in this database the content that an entry would have today.
void spellOutTokens(Store& store, LedgerEntries& entries);

} // namespace nico
