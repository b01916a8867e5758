#pragma once

#include "core/base/json.h"
#include "core/store/store.h"

#include <map>

// The ledger holds what a restore must not undo: each erasure, merge and withdrawn consent, and each login as it is
// now. These are its entries in the database; `ledger.h` takes them to where a backup can find them.
namespace nico {

struct LedgerEntry {
    /// Of two on one subject, the higher counts. Mostly milliseconds since 1970.
    qint64 stamp = 0;
    /// A JSON object with a "kind". Empty for a change that was announced and then not committed.
    QByteArray content;

    [[nodiscard]] Json json() const;
    bool operator==(const LedgerEntry&) const = default;
};

inline constexpr qint64 anyStamp = std::numeric_limits<qint64>::max();

/// By subject.
using LedgerEntries = std::map<QByteArray, LedgerEntry>;

LedgerEntry ledgerEntry(qint64 stamp, const Json& content);

LedgerEntries selectLedger(Store& store);
void putInLedger(Store& store, const LedgerEntries& entries);
/// Runs `repeat`, which does what the entries say. They are then the database's own, and nothing else that it noted is.
void takeIntoLedger(Store& store, const LedgerEntries& entries, const std::function<void()>& repeat);

/// Later than all that the database has, whatever the clock says.
qint64 nextStamp(Store& store);

} // namespace nico
