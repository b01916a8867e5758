#include "core/store/vault/access.h"

#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/ledger.h"
#include "core/store/vault/stored_keys.h"

namespace nico {
namespace {

QByteArray admit(Store& store, const QString& userName, const QString& passphrase)
{
    KeyFile keys = storedKeys(store);
    QByteArray publicKey = keys.admit(keys.tagOf(userName), passphrase, store.key());
    putKeys(store, keys);
    publishWithCommit(store);
    return publicKey;
}

void sealToThoseWhoRemain(Store& store, std::initializer_list<NumberedKey> held)
{
    KeyFile keys = storedKeys(store);
    std::erase_if(keys.holders, [&](const KeyHolder& holder) {
        return !holder.tag.isEmpty() && selectUserWithKey(store, holder.publicKey) == 0;
    });
    keys.sealOnly(held);
    putKeys(store, keys);
    publishWithCommit(store);
}

} // namespace

void giveAccess(Store& store, const User& user, const QString& password)
{
    setPublicKey(store, user.id, admit(store, user.name, password));
}

void recoverAccess(Store& store, const QString& password)
{
    giveAccess(store, selectOwnUser(store), password);
    store.audit(AuditAction::RecoverPassword, 0, store.userId());
}

void giveRecoveryAccess(Store& store, const QString& recoveryKey)
{
    const QByteArray publicKey = admit(store, {}, recoveryPassphrase(recoveryKey));
    putSetting(store, Setting::RecoveryKey, QString::fromLatin1(publicKey.toHex()));
}

bool opensOwnKey(Store& store, const QString& password)
{
    const KeyFile keys = storedKeys(store);
    const KeyHolder* holder = keys.holderTagged(keys.tagOf(selectOwnUser(store).name));
    const auto pair = holder ? holder->unlock(password) : std::nullopt;
    return pair && selectUserWithKey(store, pair->publicKey) == store.userId();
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
            keepFormerKey(store, current.secret);
            sealToThoseWhoRemain(store, {current, next});
        });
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
        sealToThoseWhoRemain(store, {next});
        putSetting(store, Setting::KeyChangeDue, u"0"_s);
    });
}

bool isKeyChangeDue(Store& store)
{
    return selectSetting(store, Setting::KeyChangeDue) == u"1";
}

void finishKeyChange(Store& store)
try {
    if (isKeyChangeDue(store))
        changeKeyAfter(store, [] {});
} catch (const Error&) {
    // The next login tries again.
}

} // namespace nico
