#pragma once

#include "core/store/clinic.h"

namespace nico {

enum class Role { Clinician, Administrator };
template <>
inline constexpr auto namesOf<Role> = nameList("clinician", "administrator");
QString labelOf(Role role);

struct User {
    Id id = 0;
    QString name;
    Role role = Role::Clinician;
    bool removed = false;
};

inline constexpr int shortestPassword = 8;

/// The login with a tidied name. Throws if that is missing or the password too short.
Login checkedLogin(const Login& login);

/// Removed ones included, oldest first.
std::vector<User> usersOf(Clinic& clinic);
/// Of those who are not removed. Throws an error that lists them.
User userNamed(Clinic& clinic, const QString& name);

/// Whether it is the password of the user who is logged in.
bool isOwnPassword(Clinic& clinic, const QString& password);
void changePassword(Clinic& clinic, const QString& oldPassword, const QString& newPassword);

// The rest is for administrators.

Id addUser(Clinic& clinic, const Login& login, Role role);
/// A clinician with no password, who stands for someone in a demo or a research copy.
Id addUserWithoutLogin(Clinic& clinic, const QString& name);
/// Both throw rather than act on the user who is logged in, so a clinic always keeps an administrator.
void setRole(Clinic& clinic, const User& user, Role role);
/// Changes the database's key, which takes a while and needs the clinic to be open nowhere else.
void removeUser(Clinic& clinic, const User& user);
void resetPassword(Clinic& clinic, const User& user, const QString& password);
/// Returns the new one. Like `removeUser` it changes the database's key, so that the old one opens nothing more.
QString replaceRecoveryKey(Clinic& clinic);

/// For the store's own use, inside a transaction: a new key pair for the user. Returns its public half.
QByteArray giveAccess(Clinic& clinic, const User& user, const QString& password);

} // namespace nico
