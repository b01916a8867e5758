#include "core/store/vault/login.h"

#include "core/store/export_note.h"
#include "core/store/rows/users.h"
#include "core/store/vault/access.h"
#include "core/store/vault/backup_file.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/ledger.h"
#include "core/store/vault/login_states.h"
#include "core/store/vault/restored_copy.h"
#include "core/store/vault/stored_keys.h"
#include "core/store/vault/unlocking.h"

#include <QFileInfo>

namespace nico {
namespace {

using RecoveryKey = std::optional<QString>;

[[noreturn]] void refuse(const RecoveryKey& recoveryKey)
{
    fail(ErrorKind::Denied,
         recoveryKey ? tr("That is not this clinic's recovery key.") : tr("The user name or the password is wrong."));
}

Unlocked unlock(const Login& login, const RecoveryKey& recoveryKey, const std::optional<KeyFile>& keys,
                const std::vector<LedgerFile>& ledgers)
{
    // An empty name would ask for the recovery key's lock.
    if (!recoveryKey && folded(login.user).isEmpty())
        refuse(recoveryKey);
    Unlocked unlocked(recoveryKey ? QString() : login.user,
                      recoveryKey ? recoveryPassphrase(*recoveryKey) : login.password, keys, ledgers);
    if (unlocked.databaseKeys.empty())
        refuse(recoveryKey);
    return unlocked;
}

Unlocked unlockBackup(const Login& login, const RecoveryKey& recoveryKey, const KeyFile& keys,
                      const std::vector<LedgerFile>& ledgers)
try {
    return unlock(login, recoveryKey, keys, ledgers);
} catch (const Error& error) {
    if (error.kind() != ErrorKind::Denied || !ledgers.empty())
        throw;
    fail(error.kind(), messageOf(error) + u' ' +
                           tr("No ledger lies beside this backup, so it opens only with a password or the recovery key "
                              "of its own day."));
}

/// For a new database, or one of a format that had no ledger.
void beginLedger(Store& store, const KeyFile& keys)
{
    takeOverKeys(store, keys);
    // Not the time: an old backup is migrated later than the clinic was, and knows less.
    putInLedger(store, loginEntries(store, store.database().integer("SELECT max(id) FROM audit") + 1));
}

/// `copyFirst` returns the last step, as for `migrate`.
void migrateStore(Store& store, Migrations migrations, const std::function<std::function<void()>(int)>& copyFirst)
{
    migrate(store.database(), migrations, [&](int format) -> std::function<void()> {
        store.noteMigration();
        return [&store, lastStep = copyFirst ? copyFirst(format) : nullptr] {
            if (store.database().integer("SELECT count(*) FROM key_file") == 0)
                beginLedger(store, KeyFile::read(store.files().keys()));
            if (lastStep)
                lastStep();
        };
    });
}

/// Sets right what a crash, a damaged file or an unplugged drive has left.
void tidyUp(Store& store)
{
    store.lookForDamage();
    if (store.isDamaged())
        return;
    // Writing the head anew would hide what was cut, so the trail keeps that it was missing.
    if (!QFile::exists(store.files().auditHead()))
        store.transact([&] { store.audit(AuditAction::FindHeadMissing); });
    try {
        const Database::ShortLockTimeout brief(store.database());
        ExportNote::clearAbandonedDrafts(store);
        mendKeyFile(store);
        noteReplacement(store);
        publishLedger(store);
    } catch (const Error&) {
        // On a full disk, or while another program writes, the clinic must still open.
    }
}

/// The empty name is the recovery key's.
LoginState loginToday(const std::vector<LoginState>& logins, const QString& name)
{
    const auto found = std::ranges::find(logins, folded(name), [](const auto& one) { return folded(one.user.name); });
    if (found == logins.end())
        refuse({});
    if (found->user.removed)
        fail(ErrorKind::Denied, tr("This user has been removed from the clinic since the backup was made."));
    return *found;
}

/// A password or key that has been replaced opens a backup only if its successor cannot.
void refuseIfReplaced(Store& store, const LoginState& login, const Unlocked& unlocked,
                      const std::vector<LedgerFile>& ledgers)
{
    if (!login.holder || unlocked.locks.contains(login.holder->salt))
        return;
    for (const LedgerFile& ledger : ledgers)
        if (ledger.logins.hasLock(login.holder->salt) && ledger.holdsKey(store.key().secret))
            fail(ErrorKind::Denied, login.isRecoveryKey()
                                        ? tr("That recovery key has been replaced. Give the present one.")
                                        : tr("That password has been changed. Give the present one."));
}

/// The backup may be from before they became an administrator, or a user at all.
void logInAsAdministrator(Store& store, const LoginState& login)
{
    login.user.requireAdministrator();
    const std::vector<User> users = selectUsers(store);
    const auto isTheirs = [&](const User& user) {
        return user.isAdministrator() && folded(user.name) == folded(login.user.name);
    };
    if (std::ranges::none_of(users, isTheirs)) {
        store.setUser(std::ranges::find_if(users, &User::isAdministrator)->id);
        putLogin(store, login);
    }
    store.setUser(userNamed(selectUsers(store), login.user.name).id);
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
        store->setUser(database.insert(
            "users",
            ColumnValues().set("name", user).set("role", Role::Administrator).set("public_key", usersPublicKey)));
        database.run(
            "INSERT INTO settings (name, value) VALUES ('audit_key', ?), ('recovery_public_key', ?), ('demo', ?)",
            {QString::fromLatin1(randomBytes(Secret::size).toHex()), QString::fromLatin1(recoveryPublicKey.toHex()),
             isDemo});
        beginLedger(*store, keys);
        putKeys(*store, storedKeys(*store));
        publishWithCommit(*store);
        fill(store);
    });
    saveAuditHead(database, place.auditHead());
    place.keep();
    return recoveryKey;
}

std::shared_ptr<Store> openStore(const ClinicFolder& folder, const Login& login, const RecoveryKey& recoveryKey,
                                 const std::function<void(const std::shared_ptr<Store>&)>& catchUp,
                                 Migrations migrations)
{
    // Either file can stand in for the other.
    const auto spare = LedgerFile::read(folder.ledger());
    const Unlocked unlocked = spare ? unlock(login, recoveryKey, KeyFile::readIfWhole(folder.keys()), {*spare})
                                    : unlock(login, recoveryKey, KeyFile::read(folder.keys()), {});
    auto store = unlocked.connect(folder);
    const auto logIn = [&] {
        if (!unlocked.fitsAnyOf(storedKeys(*store)))
            refuse(recoveryKey);
        store->setUser(userNamed(selectUsers(*store), login.user).id);
    };
    migrateStore(*store, migrations, [&](int format) { return copyBeforeMigration(*store, format); });
    logIn();
    if (const QDateTime made = whenCopiedBeforeMigration(folder); made.isValid() && store->wasMigrated())
        store->transact([&] { markAsRestored(*store, folder.path, made); });
    tidyUp(*store);
    if (catchUp) {
        catchUp(store);
        logIn();
    }
    finishKeyChange(*store);
    return store;
}

std::shared_ptr<Store> openBackup(const QString& backup, const NewFolder& folder, const Login& login,
                                  const RecoveryKey& recoveryKey, const Progress& progress)
{
    UnpackedBackup unpacked = unpackBackupFile(backup, folder, progress);
    unpacked.ledgerFolders.insert(QFileInfo(backup).absolutePath());
    const KeyFile keys = KeyFile::read(folder.keys());
    const std::vector<LedgerFile> ledgers = findLedgers(keys, unpacked.ledgerFolders).files;
    const Unlocked unlocked = unlockBackup(login, recoveryKey, keys, ledgers);
    std::shared_ptr<Store> store;
    try {
        store = unlocked.connect(folder);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Damaged || unlocked.fitsAnyOf(keys))
            throw;
        fail(ErrorKind::Denied, tr("This backup opens only with a password or the recovery key of its own day."));
    }
    // The backup is the copy from before.
    migrateStore(*store, clinicMigrations(), {});

    store->transact([&] {
        for (const NumberedKey& key : unlocked.databaseKeys)
            keepFormerKey(*store, key.secret);
        unpacked.ledgerFolders.merge(ledgerFolders(*store));
        std::vector<LoginState> logins = loginsIn(readLedgers(*store, unpacked.ledgerFolders, anyStamp).missed);
        std::ranges::copy(loginsIn(loginEntries(*store, 0)), std::back_inserter(logins));
        const LoginState user = loginToday(logins, login.user);
        refuseIfReplaced(*store, recoveryKey ? loginToday(logins, {}) : user, unlocked, ledgers);
        logInAsAdministrator(*store, user);
        markAsRestored(*store, backup, unpacked.made);
    });
    return store;
}

} // namespace nico
