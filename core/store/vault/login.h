#pragma once

#include "core/records/service/user.h"
#include "core/store/sql/migrations.h"
#include "core/store/store.h"

namespace nico {

/// Makes a clinic in a new or empty folder, which is left so if this or `fill` fails. The first user is an
/// administrator. Returns the recovery key.
QString createStore(const QString& folder, const Login& login, bool isDemo,
                    const std::function<void(std::shared_ptr<Store>)>& fill);

/// Migrates an older format, after copying the clinic into its `backups` folder.
std::shared_ptr<Store> openStore(const ClinicFolder& folder, const Login& login,
                                 Migrations migrations = clinicMigrations());

/// Gives `login.user` the new password `login.password`, and logs them in.
std::shared_ptr<Store> recoverStore(const ClinicFolder& folder, const QString& recoveryKey, const Login& login);

} // namespace nico
