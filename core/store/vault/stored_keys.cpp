#include "core/store/vault/stored_keys.h"

#include "core/base/crypto/box.h"
#include "core/base/system/files.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

QByteArray storedKeyFile(Store& store)
{
    Rows rows = store.database().query("SELECT content FROM key_file");
    return rows.next() ? rows.get<QByteArray>("content") : QByteArray();
}

bool isKeyFileAsStored(Store& store)
{
    const QByteArray stored = storedKeyFile(store);
    QFile file(store.files().keys());
    return file.open(QIODevice::ReadOnly) && file.read(stored.size() + 1) == stored;
}

} // namespace

KeyFile storedKeys(Store& store)
{
    return KeyFile::parse(storedKeyFile(store), store.files().database());
}

void putKeys(Store& store, const KeyFile& keys)
{
    const std::optional<KeyFile> onDisk = KeyFile::readIfWhole(store.files().keys());
    KeyFile both = keys;
    for (const KeyHolder& holder : (onDisk ? *onDisk : storedKeys(store)).holders)
        if (!keys.hasLock(holder.salt))
            both.holders.push_back(holder);
    writeFile(store.files().keys(), both.toBytes());
    store.database().run("UPDATE key_file SET content = ?", {keys.toBytes()});
    store.afterCommit([&store] { mendKeyFile(store); });
}

void takeOverKeys(Store& store, KeyFile keys)
{
    std::map<QByteArray, QByteArray> publicKeys{
        {{}, QByteArray::fromHex(selectSetting(store, Setting::RecoveryKey).toLatin1())}};
    for (Rows rows = store.database().query("SELECT name, public_key FROM users WHERE NOT removed"); rows.next();)
        publicKeys[keys.tagOf(rows.get<QString>("name"))] = rows.get<QByteArray>("public_key");
    std::erase_if(keys.holders, [&](const KeyHolder& holder) { return !publicKeys.contains(holder.tag); });
    for (KeyHolder& holder : keys.holders)
        holder.publicKey = publicKeys[holder.tag];
    keys.sealOnly({store.key()});
    store.database().insert("key_file", ColumnValues().set("content", keys.toBytes()));
}

void mendKeyFile(Store& store)
{
    if (isKeyFileAsStored(store))
        return;
    // The lock keeps out a program that is between writing the file and committing.
    store.transact([&] {
        if (!KeyFile::readIfWhole(store.files().keys()))
            store.audit(AuditAction::MendKeyFile);
        writeFile(store.files().keys(), storedKeyFile(store));
    });
}

std::vector<Secret> allDatabaseKeys(Store& store)
{
    std::vector<Secret> keys{store.key().secret};
    for (Rows rows = store.database().query("SELECT secret FROM former_keys ORDER BY secret"); rows.next();)
        keys.push_back(secretFrom(rows.get<QByteArray>("secret")));
    return keys;
}

void keepFormerKey(Store& store, const Secret& key)
{
    store.database().insertIfNew("former_keys", ColumnValues().set("secret", bytesIn(key)));
}

} // namespace nico
