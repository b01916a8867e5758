#include "core/store/rows/users.h"

#include "core/store/rows/revisions.h"

namespace nico {
namespace {

std::vector<User> selectUsersWhere(Store& store, const QByteArray& condition, const QVariantList& parameters)
{
    std::vector<User> users;
    for (Rows rows = store.database().query("SELECT * FROM users " + condition, parameters); rows.next();)
        users.push_back({.id = rows.get<Id>("id"),
                         .revision = rows.get<int>("revision"),
                         .name = rows.get<QString>("name"),
                         .role = rows.get<Role>("role"),
                         .removed = rows.get<bool>("removed")});
    return users;
}

} // namespace

std::vector<User> selectUsers(Store& store)
{
    return selectUsersWhere(store, "ORDER BY id", {});
}

User selectOwnUser(Store& store)
{
    return selectUsersWhere(store, "WHERE id = ?", {store.userId()}).at(0);
}

Id selectUserWithKey(Store& store, const QByteArray& publicKey)
{
    return store.database().integer("SELECT id FROM users WHERE public_key = ? AND NOT removed", {publicKey});
}

Id insertUser(Store& store, const QString& name, const QByteArray& publicKey)
{
    return insertRow(store, "users",
                     ColumnValues().set("name", name).set("role", Role::Clinician).set("public_key", publicKey),
                     AuditAction::AddUser, 0);
}

void reviseUser(Store& store, const User& user, AuditAction action)
{
    if (store.database().run(
            "UPDATE users SET role = ?, removed = ?, author = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
            {qtNameOf(user.role), user.removed, store.userId(), user.id, user.revision}) == 0)
        failAsChangedMeanwhile();
    store.audit(action, 0, user.id);
}

void reviseRole(Store& store, User user, Role role)
{
    user.role = role;
    reviseUser(store, user, role == Role::Administrator ? AuditAction::PromoteUser : AuditAction::DemoteUser);
}

void setPublicKey(Store& store, Id user, const QByteArray& publicKey)
{
    store.database().run("UPDATE users SET public_key = ?, revision = revision + 1 WHERE id = ?", {publicKey, user});
}

} // namespace nico
