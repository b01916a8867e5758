#pragma once

#include "core/store/vault/ledger_file.h"

namespace nico {

/// What a password or a recovery key opens. Whether it still counts, only the database can say.
struct Unlocked {
    /// The salts of the locks that it fits.
    QByteArrayList locks;
    /// Those of the key file come first, and the newest of them first.
    std::vector<NumberedKey> databaseKeys;

    /// An empty name stands for the recovery key.
    Unlocked(const QString& userName, const QString& passphrase, const std::optional<KeyFile>& keys,
             const std::vector<LedgerFile>& ledgers);

    [[nodiscard]] bool fitsAnyOf(const KeyFile& keys) const;
    /// With the one key that fits the database. There must be some to try.
    [[nodiscard]] std::shared_ptr<Store> connect(const ClinicFolder& folder) const;
};

} // namespace nico
