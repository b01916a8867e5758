#include "core/store/vault/unlocking.h"

#include <QDir>

namespace nico {

Unlocked::Unlocked(const QString& userName, const QString& passphrase, const std::optional<KeyFile>& keys,
                   const std::vector<LedgerFile>& ledgers)
{
    // Argon2id is slow by design, and most locks are in several files.
    std::map<QByteArray, std::optional<KeyPair>> tried;
    const auto forEachThatOpens = [&](const KeyFile& file, const auto& take) {
        for (const KeyHolder& holder : file.holders) {
            if (holder.tag != file.tagOf(userName))
                continue;
            const QByteArray lock = holder.salt + holder.lockedSecret;
            if (!tried.contains(lock))
                tried[lock] = holder.unlock(passphrase);
            if (const auto& pair = tried[lock]) {
                locks << holder.salt;
                take(holder, *pair);
            }
        }
    };
    if (keys)
        forEachThatOpens(*keys, [&](const KeyHolder& holder, const KeyPair& pair) {
            for (const auto& [number, secret] : holder.unseal(pair))
                databaseKeys.insert(databaseKeys.begin(), {number, secret});
        });
    for (const LedgerFile& ledger : ledgers)
        forEachThatOpens(ledger.logins, [&](const KeyHolder& holder, const KeyPair& pair) {
            for (const Secret& secret : ledger.databaseKeys(holder, pair))
                databaseKeys.push_back({1, secret});
        });
}

bool Unlocked::fitsAnyOf(const KeyFile& keys) const
{
    return std::ranges::any_of(locks, [&](const QByteArray& salt) { return keys.hasLock(salt); });
}

std::shared_ptr<Store> Unlocked::connect(const ClinicFolder& folder) const
{
    const auto claim = std::make_shared<FolderClaim>(folder);
    std::shared_ptr<Store> store;
    for (auto key = databaseKeys.begin(); !store; ++key) {
        try {
            store = std::make_shared<Store>(folder, claim, *key);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Damaged || std::next(key) == databaseKeys.end())
                throw;
        }
    }
    if (store->database().integer("PRAGMA user_version") == 0)
        fail(ErrorKind::Damaged,
             tr("The database %1 is damaged: it is empty.").arg(QDir::toNativeSeparators(folder.database())));
    return store;
}

} // namespace nico
