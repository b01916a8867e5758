#pragma once

#include "core/clinic/clinic.h"

namespace nico {

void changePassword(Clinic& clinic, const QString& oldPassword, const QString& newPassword);

// The rest is for administrators, who cannot act on themselves. So a clinic always keeps one.

Id addUser(Clinic& clinic, const Login& login, Role role);
/// A clinician with no password, who stands for someone in a demo or a research copy.
Id addUserWithoutLogin(Clinic& clinic, const QString& name);
void setRole(Clinic& clinic, const User& user, Role role);
void resetPassword(Clinic& clinic, const User& user, const QString& password);

/// It counts for nothing until it is given to `replaceRecoveryKey`. The user must have it first, so that a crash leaves
/// them with a key that works.
QString proposeRecoveryKey(Clinic& clinic);

// These two change the database's key, which takes a while and needs the clinic to be open nowhere else.

void removeUser(Clinic& clinic, const User& user);
void replaceRecoveryKey(Clinic& clinic, const QString& proposed);

} // namespace nico
