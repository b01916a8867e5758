#include "core/store/vault/login_states.h"

#include "core/base/text/json_text.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/stored_keys.h"

namespace nico {
namespace {

/// A name may be given again once its user has been removed, and then means the later one.
std::map<QString, User> usersByName(Store& store)
{
    std::map<QString, User> users;
    for (const User& user : selectUsers(store))
        users[folded(user.name)] = user;
    return users;
}

/// Returns their id.
Id putUser(Store& store, const User& wanted)
{
    if (!usersByName(store).contains(folded(wanted.name))) {
        if (wanted.removed)
            return 0;
        insertUser(store, wanted.name, KeyPair::generate().publicKey);
    }
    User user = usersByName(store).at(folded(wanted.name));
    if (user.removed != wanted.removed) {
        user.removed = wanted.removed;
        reviseUser(store, user, user.removed ? AuditAction::RemoveUser : AuditAction::AddUser);
        ++user.revision;
    }
    if (!user.removed && user.role != wanted.role)
        reviseRole(store, user, wanted.role);
    return user.id;
}

} // namespace

Json LoginState::toJson() const
{
    return {{"kind", "login"},
            {"name", user.name},
            {"role", nameOf(user.role)},
            {"removed", user.removed},
            {"lock", holder ? holder->lockToJson() : Json()}};
}

QByteArray loginSubject(const QString& userName)
{
    return "login " + folded(userName).toUtf8();
}

LedgerEntries loginEntries(Store& store, qint64 stamp)
{
    const KeyFile keys = storedKeys(store);
    auto users = usersByName(store);
    // The recovery key.
    users.emplace(QString(), User());
    LedgerEntries entries;
    for (const auto& [name, user] : users) {
        LoginState login{user};
        if (const KeyHolder* holder = keys.holderTagged(keys.tagOf(user.name)); holder && !user.removed)
            login.holder = *holder;
        entries[loginSubject(user.name)] = ledgerEntry(stamp, login.toJson());
    }
    return entries;
}

std::vector<LoginState> loginsIn(const LedgerEntries& entries)
{
    std::vector<LoginState> logins;
    for (const auto& [subject, entry] : entries) {
        const Json json = entry.json();
        if (json.at("kind") != "login")
            continue;
        logins.push_back({{.name = json.at("name").get<QString>(),
                           .role = parseName<Role>(json.at("role").get<QString>()),
                           .removed = json.at("removed")}});
        if (!json.at("lock").is_null())
            logins.back().holder = KeyHolder::lockFromJson(json.at("lock"));
    }
    return logins;
}

void putLogin(Store& store, const LoginState& login)
{
    const Id user = login.isRecoveryKey() ? 0 : putUser(store, login.user);
    KeyFile keys = storedKeys(store);
    if (!login.holder) {
        keys.dismiss(keys.tagOf(login.user.name));
    } else if (!keys.hasLock(login.holder->salt)) {
        keys.admit(*login.holder, store.key());
        if (login.isRecoveryKey()) {
            putSetting(store, Setting::RecoveryKey, QString::fromLatin1(login.holder->publicKey.toHex()));
        } else {
            setPublicKey(store, user, login.holder->publicKey);
            store.audit(AuditAction::ResetPassword, 0, user);
        }
    }
    putKeys(store, keys);
}

} // namespace nico
