#include "core/clinic/commands/users.h"

#include "core/store/rows/users.h"
#include "core/store/vault/access.h"
#include "core/store/vault/key_file.h"
#include "core/store/vault/ledger.h"
#include "core/store/vault/stored_keys.h"

namespace nico {
namespace {

void refuseOwnUser(const Store& store, const User& user)
{
    if (user.id == store.userId())
        fail(ErrorKind::Denied, tr("Another administrator must do this for you."));
}

} // namespace

void changePassword(Clinic& clinic, const QString& oldPassword, const QString& newPassword)
{
    clinic.command(Right::AnyUser, [&](Store& store) {
        checkedLogin({selectOwnUser(store).name, newPassword});
        store.audit(AuditAction::ChangePassword, 0, store.userId());
        if (!opensOwnKey(store, oldPassword))
            fail(ErrorKind::Denied, tr("The current password is wrong."));
        giveAccess(store, selectOwnUser(store), newPassword);
    });
}

Id addUserWithoutLogin(Clinic& clinic, const QString& name)
{
    return clinic.command(Right::Administration, [&](Store& store) {
        for (const User& user : selectUsers(store))
            if (!user.removed && folded(user.name) == folded(name))
                fail(ErrorKind::BadInput, tr("There already is a user \"%1\".").arg(user.name));
        return insertUser(store, name, KeyPair::generate().publicKey);
    });
}

Id addUser(Clinic& clinic, const Login& login, Role role)
{
    return clinic.command(Right::Administration, [&](Store& store) {
        const QString name = checkedLogin(login).user;
        // An adviser who came with a list gets their login under the same name.
        const KeyFile keys = storedKeys(store);
        const auto isTheirs = [&](const User& user) { return !user.removed && folded(user.name) == folded(name); };
        if (keys.holderTagged(keys.tagOf(name)) || std::ranges::none_of(selectUsers(store), isTheirs))
            addUserWithoutLogin(clinic, name);
        const User user = userNamed(selectUsers(store), name);
        if (role != user.role)
            setRole(clinic, user, role);
        giveAccess(store, user, login.password);
        return user.id;
    });
}

void setRole(Clinic& clinic, const User& user, Role role)
{
    clinic.command(Right::Administration, [&](Store& store) {
        refuseOwnUser(store, user);
        reviseRole(store, user, role);
        publishWithCommit(store);
    });
}

void resetPassword(Clinic& clinic, const User& user, const QString& password)
{
    clinic.command(Right::Administration, [&](Store& store) {
        refuseOwnUser(store, user);
        checkedLogin({user.name, password});
        store.audit(AuditAction::ResetPassword, 0, user.id);
        giveAccess(store, user, password);
    });
}

// Both ask before they shut others out, and check the right again with the change.

void removeUser(Clinic& clinic, const User& user)
{
    clinic.command(Right::Administration, [&](Store& store) {
        refuseOwnUser(store, user);
        clinic.confirm({{.question = tr("Remove %1? Their entries stay. The clinic gets a new key, so their password "
                                        "opens nothing that is written from now on.")
                                         .arg(user.name),
                         .goOn = tr("Remove"),
                         .restatesRequest = true}});
    });
    changeKeyAfter(clinic.store(), [&] {
        clinic.command(Right::Administration, [&](Store& store) {
            User removed = user;
            removed.removed = true;
            reviseUser(store, removed, AuditAction::RemoveUser);
        });
    });
}

QString proposeRecoveryKey(Clinic& clinic)
{
    clinic.command(Right::Administration, [&](Store&) {
        clinic.confirm({{.question = tr("Make a new recovery key? It takes the old one's place."),
                         .goOn = tr("Make a new key"),
                         .restatesRequest = true}});
    });
    return newRecoveryKey();
}

void replaceRecoveryKey(Clinic& clinic, const QString& proposed)
{
    Store& store = clinic.store();
    bool counts = false;
    try {
        changeKeyAfter(store, [&] {
            selectOwnUser(store).requireAdministrator();
            giveRecoveryAccess(store, proposed);
            store.afterCommit([&] { counts = true; });
        });
    } catch (const Error& error) {
        // Once it counts, the next login does the rest.
        if (!counts)
            fail(error.kind(), messageOf(error) + u' ' + tr("The new recovery key does not count. Keep the old one."));
    }
}

} // namespace nico
