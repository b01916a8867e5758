#include "core/store/vault/login.h"

#include "core/store/rows/users.h"
#include "core/store/vault/access.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/key_file.h"

#include <QDir>

namespace nico {
namespace {

KeyPair unlockHolder(const KeyHolder* holder, const QString& passphrase, const QString& refusal)
{
    const auto pair = holder ? holder->unlock(passphrase) : std::nullopt;
    if (!pair)
        fail(ErrorKind::Denied, refusal);
    return *pair;
}

/// While the key is being changed, either the old or the new one opens the database.
std::shared_ptr<Store> connectWithAny(const ClinicFolder& folder, const std::map<int, Secret>& keys)
{
    const auto claim = std::make_shared<FolderClaim>(folder);
    for (auto key = keys.rbegin();; ++key) {
        try {
            return std::make_shared<Store>(folder, claim, NumberedKey{key->first, key->second});
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Damaged || std::next(key) == keys.rend())
                throw;
        }
    }
}

std::shared_ptr<Store> unlockStore(const ClinicFolder& folder, const std::map<int, Secret>& keys, Migrations migrations)
{
    auto store = connectWithAny(folder, keys);
    if (store->database().integer("PRAGMA user_version") == 0)
        fail(ErrorKind::Damaged,
             tr("The database %1 is damaged: it is empty.").arg(QDir::toNativeSeparators(folder.database())));
    migrate(store->database(), migrations, [&](int format) {
        store->noteMigration();
        return copyBeforeMigration(*store, format);
    });
    return store;
}

/// Writing the head anew would hide what was cut, so the trail keeps that it was missing.
void noteMissingHead(Store& store)
{
    if (!QFile::exists(store.files().auditHead()))
        store.transact([&] { store.audit(AuditAction::FindHeadMissing); });
}

} // namespace

QString createStore(const QString& folder, const Login& login, bool isDemo,
                    const std::function<void(std::shared_ptr<Store>)>& fill)
{
    const QString user = checkedLogin(login).user;
    NewFolder place(folder);
    const NumberedKey key{1, Secret::random()};
    const auto store = std::make_shared<Store>(ClinicFolder(folder), std::make_shared<FolderClaim>(place), key,
                                               Database::Mode::Create);

    QString recoveryKey = newRecoveryKey();
    KeyFile keys{randomBytes(Secret::size)};
    const QByteArray usersPublicKey = keys.admit(keys.tagOf(user), login.password, key);
    const QByteArray recoveryPublicKey = keys.admit({}, recoveryPassphrase(recoveryKey), key);

    Database& database = store->database();
    database.script("PRAGMA journal_mode = WAL");
    migrate(database, clinicMigrations(), {});
    store->transact([&] {
        // The public keys are kept here too, where nobody without a login can add one.
        store->setUser(database.insert(
            "users",
            ColumnValues().set("name", user).set("role", Role::Administrator).set("public_key", usersPublicKey)));
        database.run(
            "INSERT INTO settings (name, value) VALUES ('audit_key', ?), ('recovery_public_key', ?), ('demo', ?)",
            {QString::fromLatin1(randomBytes(Secret::size).toHex()), QString::fromLatin1(recoveryPublicKey.toHex()),
             isDemo});
        fill(store);
    });
    saveAuditHead(database, place.auditHead());
    keys.write(place.keys());
    place.keep();
    return recoveryKey;
}

std::shared_ptr<Store> openStore(const ClinicFolder& folder, const Login& login, Migrations migrations)
{
    KeyFile keys = KeyFile::read(folder.keys());
    const KeyHolder* holder = keys.holderTagged(keys.tagOf(login.user));
    const KeyPair pair = unlockHolder(holder, login.password, tr("The user name or the password is wrong."));
    auto store = unlockStore(folder, holder->unseal(pair), migrations);
    store->setUser(selectUserWithKey(*store, pair.publicKey));
    if (store->userId() == 0)
        fail(ErrorKind::Denied, tr("This user has no access to the clinic. The recovery key can set a new password."));
    noteMissingHead(*store);
    try {
        if (isKeyChangeDue(*store))
            changeKeyAfter(*store, [] {});
    } catch (const Error&) {
        // That must not lock everyone out. The check reports it until it is done.
    }
    return store;
}

std::shared_ptr<Store> recoverStore(const ClinicFolder& folder, const QString& recoveryKey, const Login& login)
{
    checkedLogin(login);
    KeyFile keys = KeyFile::read(folder.keys());
    const KeyHolder* recovery = keys.holderTagged({});
    const KeyPair pair =
        unlockHolder(recovery, recoveryPassphrase(recoveryKey), tr("That is not this clinic's recovery key."));
    auto store = unlockStore(folder, recovery->unseal(pair), clinicMigrations());
    store->transact([&] {
        const User user = userNamed(selectUsers(*store), login.user);
        store->setUser(user.id);
        giveAccess(*store, user, login.password);
        noteMissingHead(*store);
        store->audit(AuditAction::RecoverPassword, 0, user.id);
    });
    return store;
}

} // namespace nico
