#include "core/store/vault/ledger_file.h"

#include "core/base/crypto/box.h"
#include "core/base/text/json_text.h"
#include "core/store/vault/checked_json.h"
#include "core/store/vault/restored_copy.h"
#include "core/store/vault/stored_keys.h"

namespace nico {
namespace {

constexpr FileFormat ledgerFormat{"nicoscope-ledger", 1};

Secret entriesKey(Store& store)
{
    return secretFrom(store.keyedHash("ledger"));
}

} // namespace

LedgerFile LedgerFile::of(Store& store, const LedgerEntries& entries, const QByteArray& copy)
{
    LedgerFile file{.written = now(),
                    .copy = copy,
                    .lineage = lastRestoreOf(store),
                    .inUseSince = inUseSinceOf(store),
                    .disowned = disownedBy(store),
                    .logins = storedKeys(store)};
    const Secret keyOfKeys = Secret::random();
    file.logins.sealOnly({{0, keyOfKeys}});
    QByteArray keys;
    for (const Secret& key : allDatabaseKeys(store)) {
        keys.append(QByteArrayView(bytesIn(key)));
        file.keyHashes << hashOf(bytesIn(key));
    }
    file.lockedKeys = encrypt(keys, keyOfKeys);
    wipeBytes(keys);

    Json list = Json::array();
    for (const auto& [subject, entry] : entries)
        list.push_back({subject.toStdString(), entry.stamp, entry.content.toStdString()});
    file.lockedEntries = encrypt(QByteArray::fromStdString(list.dump()), entriesKey(store));
    return file;
}

std::optional<LedgerFile> LedgerFile::read(const QString& path)
try {
    const Json stored = parseChecked(readFile(path), path, ledgerFormat);
    LedgerFile file{.path = path,
                    .written = QDateTime::fromString(stored.at("written").get<QString>(), Qt::ISODate),
                    .copy = decodeBytes(stored.at("copy")),
                    .lineage = decodeBytes(stored.at("lineage")),
                    .inUseSince = stored.at("in_use_since"),
                    .disowned = decodeBytes(stored.at("disowned")).split(' '),
                    .logins = KeyFile::fromJson(stored.at("logins")),
                    .lockedKeys = decodeBytes(stored.at("keys")),
                    .lockedEntries = decodeBytes(stored.at("entries"))};
    for (const Json& hash : stored.at("key_hashes"))
        file.keyHashes << decodeBytes(hash);
    return file;
} catch (const std::exception&) {
    return std::nullopt;
}

void LedgerFile::write(const QString& toPath) const
{
    Json hashes = Json::array();
    for (const QByteArray& hash : keyHashes)
        hashes.push_back(encodeBytes(hash));
    writeFile(toPath, toCheckedBytes(ledgerFormat, {{"written", written.toString(Qt::ISODate)},
                                                    {"copy", encodeBytes(copy)},
                                                    {"lineage", encodeBytes(lineage)},
                                                    {"in_use_since", inUseSince},
                                                    {"disowned", encodeBytes(disowned.join(' '))},
                                                    {"logins", logins.toJson()},
                                                    {"keys", encodeBytes(lockedKeys)},
                                                    {"key_hashes", hashes},
                                                    {"entries", encodeBytes(lockedEntries)}}));
}

std::optional<LedgerEntries> LedgerFile::entries(Store& store) const
{
    const auto list = decrypt(lockedEntries, entriesKey(store));
    if (!list)
        return std::nullopt;
    LedgerEntries found;
    for (const Json& entry : Json::parse(list->toStdString()))
        found[QByteArray::fromStdString(entry.at(0))] = {entry.at(1), QByteArray::fromStdString(entry.at(2))};
    return found;
}

std::vector<Secret> LedgerFile::databaseKeys(const KeyHolder& holder, const KeyPair& pair) const
{
    QByteArray bytes = decrypt(lockedKeys, holder.unseal(pair).begin()->second).value_or(QByteArray());
    std::vector<Secret> keys;
    for (qsizetype at = 0; at < bytes.size(); at += Secret::size)
        keys.push_back(secretFrom(QByteArrayView(bytes).sliced(at)));
    wipeBytes(bytes);
    return keys;
}

bool LedgerFile::holdsKey(const Secret& databaseKey) const
{
    return keyHashes.contains(hashOf(bytesIn(databaseKey)));
}

} // namespace nico
