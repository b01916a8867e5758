#include "core/records/service/user.h"

#include "core/base/text/text.h"

namespace nico {

QString labelOf(Role role)
{
    return role == Role::Administrator ? tr("Administrator") : tr("Clinician");
}

void User::requireAdministrator() const
{
    if (!isAdministrator())
        fail(ErrorKind::Denied, tr("Only an administrator may do this."));
}

User userNamed(const std::vector<User>& users, const QString& name)
{
    QStringList names;
    for (const User& user : users) {
        if (!user.removed && folded(user.name) == folded(name))
            return user;
        if (!user.removed)
            names << user.name;
    }
    fail(ErrorKind::BadInput, tr("There is no user \"%1\". The users are: %2.").arg(name, names.join(u", ")));
}

Login checkedLogin(const Login& login)
{
    const QString user = checkedText(login.user.simplified(), tr("The user name"), longestLine);
    if (login.password.size() < shortestPassword)
        fail(ErrorKind::BadInput, tr("The password needs at least %1 characters.").arg(shortestPassword));
    return {user, login.password};
}

} // namespace nico
