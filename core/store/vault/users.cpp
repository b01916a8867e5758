#include "core/store/vault/users.h"

#include "core/base/system/files.h"
#include "core/store/vault/key_file.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

void requireOther(Clinic& clinic, const User& user)
{
    clinic.requireAdministrator();
    if (user.id == clinic.userId())
        fail(ErrorKind::Denied, tr("Another administrator must do this for you."));
}

/// Inside a transaction, whose write lock also keeps two programs from rewriting the key file at once.
QByteArray admit(Clinic& clinic, const std::optional<QString>& userName, const QString& passphrase)
{
    KeyFile keys = KeyFile::read(clinic.files().keys());
    QByteArray publicKey = keys.admit(userName ? keys.tagOf(*userName) : QByteArray(), passphrase, clinic.key());
    keys.write(clinic.files().keys());
    return publicKey;
}

} // namespace

QString labelOf(Role role)
{
    return role == Role::Administrator ? tr("Administrator") : tr("Clinician");
}

Login checkedLogin(const Login& login)
{
    const QString user = checkedText(login.user.simplified(), tr("The user name"), longestLine);
    if (login.password.size() < shortestPassword)
        fail(ErrorKind::BadInput, tr("The password needs at least %1 characters.").arg(shortestPassword));
    return {user, login.password};
}

std::vector<User> usersOf(Clinic& clinic)
{
    std::vector<User> users;
    for (Rows rows = clinic.database().query("SELECT id, name, role, removed FROM users ORDER BY id"); rows.next();)
        users.push_back({rows.integer(), rows.text(), rows.named<Role>(), rows.flag()});
    return users;
}

User userNamed(Clinic& clinic, const QString& name)
{
    QStringList names;
    for (const User& user : usersOf(clinic)) {
        if (!user.removed && folded(user.name) == folded(name))
            return user;
        if (!user.removed)
            names << user.name;
    }
    fail(ErrorKind::BadInput, tr("There is no user \"%1\". The users are: %2.").arg(name, names.join(u", ")));
}

bool isOwnPassword(Clinic& clinic, const QString& password)
{
    KeyFile keys = KeyFile::read(clinic.files().keys());
    const KeyHolder* holder = keys.holderTagged(keys.tagOf(clinic.userName()));
    const auto pair = holder ? holder->unlock(password) : std::nullopt;
    return pair &&
           clinic.database().integer("SELECT id FROM users WHERE public_key = ?", {pair->publicKey}) == clinic.userId();
}

void changePassword(Clinic& clinic, const QString& oldPassword, const QString& newPassword)
{
    checkedLogin({clinic.userName(), newPassword});
    // The key pair stays, so the one write of the key file is the whole change.
    clinic.transact([&] {
        KeyFile keys = KeyFile::read(clinic.files().keys());
        KeyHolder* holder = keys.holderTagged(keys.tagOf(clinic.userName()));
        const auto pair = holder ? holder->unlock(oldPassword) : std::nullopt;
        if (!pair)
            fail(ErrorKind::Denied, tr("The current password is wrong."));
        holder->lock(*pair, newPassword);
        clinic.audit("user.password", 0, clinic.userId());
        keys.write(clinic.files().keys());
    });
}

Id addUserWithoutLogin(Clinic& clinic, const QString& name)
{
    clinic.requireAdministrator();
    Id id = 0;
    clinic.transact([&] {
        for (const User& user : usersOf(clinic))
            if (!user.removed && folded(user.name) == folded(name))
                fail(ErrorKind::BadInput, tr("There already is a user \"%1\".").arg(user.name));
        id =
            clinic.database().insert("INSERT INTO users (author, name, role, public_key) VALUES (?, ?, 'clinician', ?)",
                                     {clinic.userId(), name, KeyPair::generate().publicKey});
        clinic.audit("user.add", 0, id);
    });
    return id;
}

Id addUser(Clinic& clinic, const Login& login, Role role)
{
    User user{.name = checkedLogin(login).user};
    clinic.transact([&] {
        user.id = addUserWithoutLogin(clinic, user.name);
        if (role != user.role)
            setRole(clinic, user, role);
        giveAccess(clinic, user, login.password);
    });
    return user.id;
}

void setRole(Clinic& clinic, const User& user, Role role)
{
    clinic.transact([&] {
        requireOther(clinic, user);
        clinic.database().run("UPDATE users SET role = ?, author = ?, revision = revision + 1 WHERE id = ?",
                              {qtNameOf(role), clinic.userId(), user.id});
        clinic.audit(role == Role::Administrator ? "user.promote" : "user.demote", 0, user.id);
    });
}

void removeUser(Clinic& clinic, const User& user)
{
    requireOther(clinic, user);
    clinic.changeKeyAfter([&] {
        clinic.database().run("UPDATE users SET removed = 1, author = ?, revision = revision + 1 WHERE id = ?",
                              {clinic.userId(), user.id});
        clinic.audit("user.remove", 0, user.id);
        noteRemoval(clinic, userToken(clinic, user));
    });
    publishRemovals(clinic);
}

void resetPassword(Clinic& clinic, const User& user, const QString& password)
{
    requireOther(clinic, user);
    checkedLogin({user.name, password});
    clinic.transact([&] {
        clinic.audit("user.reset", 0, user.id);
        giveAccess(clinic, user, password);
    });
}

QString replaceRecoveryKey(Clinic& clinic)
{
    clinic.requireAdministrator();
    QString key = newRecoveryKey();
    const QByteArray keysBefore = readFile(clinic.files().keys());
    QString publicKey;
    try {
        clinic.changeKeyAfter([&] {
            publicKey = QString::fromLatin1(admit(clinic, std::nullopt, recoveryPassphrase(key)).toHex());
            clinic.setSetting("recovery_public_key", publicKey);
        });
    } catch (const Error&) {
        // Once the new key counts it must reach the user, and the next login does the rest. Until then the old one
        // stays.
        if (clinic.setting("recovery_public_key") == publicKey)
            return key;
        if (!publicKey.isEmpty())
            writeFile(clinic.files().keys(), keysBefore);
        throw;
    }
    return key;
}

QByteArray giveAccess(Clinic& clinic, const User& user, const QString& password)
{
    QByteArray publicKey = admit(clinic, user.name, password);
    clinic.database().run("UPDATE users SET public_key = ?, revision = revision + 1 WHERE id = ?",
                          {publicKey, user.id});
    return publicKey;
}

} // namespace nico
