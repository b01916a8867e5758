#pragma once

#include "core/records/service/user.h"
#include "core/store/store.h"

namespace nico {

// The key file is part of each change here, and so is written inside its transaction, whose lock also keeps two
// programs from rewriting it at once.

/// A new key pair for the user, in place of any that they had.
void giveAccess(Store& store, const User& user, const QString& password);
/// Whether it is the password of the user who has logged in.
bool opensOwnKey(Store& store, const QString& password);
/// The key pair stays, so the one write of the key file is the whole change.
void relockOwnKey(Store& store, const QString& oldPassword, const QString& newPassword);

/// Runs `change`, which takes someone's access away, and then encrypts the database under a new key that only those who
/// remain get. Throws before `change` if the clinic is open anywhere else. If it is cut short after `change`, the next
/// login finishes it.
void changeKeyAfter(Store& store, const std::function<void()>& change);
bool isKeyChangeDue(Store& store);

/// Changes the database's key too, so that the old one opens nothing more. `check` runs first in the same transaction.
QString issueRecoveryKey(Store& store, const std::function<void()>& check);

} // namespace nico
