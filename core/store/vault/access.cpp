#include "core/store/vault/access.h"

#include "core/base/system/files.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/key_file.h"

namespace nico {
namespace {

QByteArray admit(Store& store, const std::optional<QString>& userName, const QString& passphrase)
{
    KeyFile keys = KeyFile::read(store.files().keys());
    QByteArray publicKey = keys.admit(userName ? keys.tagOf(*userName) : QByteArray(), passphrase, store.key());
    keys.write(store.files().keys());
    return publicKey;
}

/// Keys go only to the public keys that the database vouches for.
void sealToHolders(Store& store, std::initializer_list<NumberedKey> held)
{
    KeyFile keys = KeyFile::read(store.files().keys());
    const QByteArray recoveryKey = QByteArray::fromHex(selectSetting(store, Setting::RecoveryKey).toLatin1());
    std::erase_if(keys.holders, [&](const KeyHolder& holder) {
        return holder.publicKey != recoveryKey && selectUserWithKey(store, holder.publicKey) == 0;
    });
    for (KeyHolder& holder : keys.holders) {
        holder.sealedKeys.clear();
        for (const NumberedKey& key : held)
            holder.seal(key);
    }
    keys.write(store.files().keys());
}

} // namespace

void giveAccess(Store& store, const User& user, const QString& password)
{
    setPublicKey(store, user.id, admit(store, user.name, password));
}

bool opensOwnKey(Store& store, const QString& password)
{
    KeyFile keys = KeyFile::read(store.files().keys());
    const KeyHolder* holder = keys.holderTagged(keys.tagOf(selectOwnUser(store).name));
    const auto pair = holder ? holder->unlock(password) : std::nullopt;
    return pair && selectUserWithKey(store, pair->publicKey) == store.userId();
}

void relockOwnKey(Store& store, const QString& oldPassword, const QString& newPassword)
{
    KeyFile keys = KeyFile::read(store.files().keys());
    KeyHolder* holder = keys.holderTagged(keys.tagOf(selectOwnUser(store).name));
    const auto pair = holder ? holder->unlock(oldPassword) : std::nullopt;
    if (!pair)
        fail(ErrorKind::Denied, tr("The current password is wrong."));
    holder->lock(*pair, newPassword);
    keys.write(store.files().keys());
}

void changeKeyAfter(Store& store, const std::function<void()>& change)
{
    Database& database = store.database();
    const NumberedKey current = store.key(), next{current.number + 1, Secret::random()};
    // This shows that the store can be written, before the connection is made the only one.
    store.transact([] {});
    try {
        database.shutOthersOut();
        store.transact([&] {
            change();
            putSetting(store, Setting::KeyChangeDue, u"1"_s);
        });
        sealToHolders(store, {current, next});
        database.rekey(next.secret);
    } catch (const Error&) {
        database.connect(current.secret);
        throw;
    }

    try {
        database.connect(next.secret);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Damaged)
            throw;
        database.connect(current.secret);
        fail(ErrorKind::Storage,
             tr("The clinic's key could not be changed. Its disk may be full. The next login tries again."));
    }
    store.setKey(next);
    store.transact([&] {
        sealToHolders(store, {next});
        putSetting(store, Setting::KeyChangeDue, u"0"_s);
    });
}

bool isKeyChangeDue(Store& store)
{
    return selectSetting(store, Setting::KeyChangeDue) == u"1";
}

QString issueRecoveryKey(Store& store, const std::function<void()>& check)
{
    QString key = newRecoveryKey();
    const QByteArray keysBefore = readFile(store.files().keys());
    QString publicKey;
    try {
        changeKeyAfter(store, [&] {
            check();
            publicKey = QString::fromLatin1(admit(store, std::nullopt, recoveryPassphrase(key)).toHex());
            putSetting(store, Setting::RecoveryKey, publicKey);
        });
    } catch (const Error&) {
        // Once the new key counts it must reach the user, and the next login does the rest. Until then the old one
        // stays.
        if (selectSetting(store, Setting::RecoveryKey) == publicKey)
            return key;
        if (!publicKey.isEmpty())
            writeFile(store.files().keys(), keysBefore);
        throw;
    }
    return key;
}

} // namespace nico
