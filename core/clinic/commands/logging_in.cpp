// The members of Clinic that log a user in. They are among the commands because a restored clinic runs some first.

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/missed_changes.h"
#include "core/store/vault/access.h"
#include "core/store/vault/login.h"

namespace nico {
namespace {

std::unique_ptr<Clinic> logIn(const QString& folder, const Login& login, const std::optional<QString>& recoveryKey)
{
    ClinicFolder(folder).requireClinic();
    std::unique_ptr<Clinic> clinic;
    openStore(ClinicFolder(folder), login, recoveryKey, [&](const std::shared_ptr<Store>& store) {
        clinic = std::make_unique<Clinic>(store);
        finishUpgrade(*store);
        repeatMissedChanges(*clinic);
    });
    return clinic;
}

} // namespace

std::unique_ptr<Clinic> Clinic::open(const QString& folder, const Login& login)
{
    return logIn(folder, login, std::nullopt);
}

std::unique_ptr<Clinic> Clinic::recover(const QString& folder, const QString& recoveryKey, const Login& login)
{
    auto clinic = logIn(folder, checkedLogin(login), recoveryKey);
    clinic->command(Right::AnyUser, [&](Store& store) { recoverAccess(store, login.password); });
    return clinic;
}

} // namespace nico
