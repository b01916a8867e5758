#pragma once

#include "core/records/service/user.h"
#include "core/store/store.h"

namespace nico {

/// A new key pair for the user, in place of any that they had. Inside a transaction.
void giveAccess(Store& store, const User& user, const QString& password);
/// The same for the user whom the recovery key has let in.
void recoverAccess(Store& store, const QString& password);
/// The same for the recovery key itself.
void giveRecoveryAccess(Store& store, const QString& recoveryKey);
/// Whether it is the password of the user who has logged in.
bool opensOwnKey(Store& store, const QString& password);

/// Runs `change`, which takes someone's access away, and then encrypts the database under a new key that only those who
/// remain get. Throws before `change` if the clinic is open anywhere else. If it is cut short after `change`, the next
/// login finishes it.
void changeKeyAfter(Store& store, const std::function<void()>& change);
bool isKeyChangeDue(Store& store);
/// If one is due and can be made now. That it cannot must lock nobody out, and the check reports it meanwhile.
void finishKeyChange(Store& store);

} // namespace nico
