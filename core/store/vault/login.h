#pragma once

#include "core/records/service/user.h"
#include "core/store/sql/migrations.h"
#include "core/store/store.h"

namespace nico {

/// Makes a clinic in a new or empty folder, which is left so if this or `fill` fails. The first user is an
/// administrator. Returns the recovery key.
QString createStore(const QString& folder, const Login& login, bool isDemo,
                    const std::function<void(std::shared_ptr<Store>)>& fill);

/// With a recovery key, that opens it as `login.user`, and the password is not looked at. An older format is migrated,
/// after the clinic has been copied into its `backups` folder. `catchUp` runs once the user is known, and may end
/// their access.
std::shared_ptr<Store> openStore(const ClinicFolder& folder, const Login& login,
                                 const std::optional<QString>& recoveryKey = {},
                                 const std::function<void(const std::shared_ptr<Store>&)>& catchUp = {},
                                 Migrations migrations = clinicMigrations());

/// Unpacks a backup and marks it as a restored copy. The login must be an administrator's as the ledger has them today.
std::shared_ptr<Store> openBackup(const QString& backup, const NewFolder& folder, const Login& login,
                                  const std::optional<QString>& recoveryKey, const Progress& progress);

} // namespace nico
