#pragma once

#include "core/records/service/user.h"
#include "core/store/store.h"

namespace nico {

/// Removed ones included, oldest first.
std::vector<User> selectUsers(Store& store);
/// The one who has logged in, as the store has them now, so that a change of role takes effect at once.
User selectOwnUser(Store& store);
/// 0 unless that is the key of a user who is not removed.
Id selectUserWithKey(Store& store, const QByteArray& publicKey);

/// A clinician.
Id insertUser(Store& store, const QString& name, const QByteArray& publicKey);
/// Sets the role and whether they are removed. Throws if someone else has changed the user since they were read.
void reviseUser(Store& store, const User& user, AuditAction action);
void reviseRole(Store& store, User user, Role role);
void setPublicKey(Store& store, Id user, const QByteArray& publicKey);

} // namespace nico
