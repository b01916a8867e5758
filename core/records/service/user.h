#pragma once

#include "core/base/names.h"
#include "core/records/id.h"

#include <QString>

namespace nico {

enum class Role { Clinician, Administrator };

template <>
inline constexpr auto namesOf<Role> = nameList("clinician", "administrator");

QString labelOf(Role role);

struct User {
    Id id = 0;
    int revision = 0;
    QString name;
    Role role = Role::Clinician;
    bool removed = false;

    [[nodiscard]] bool isAdministrator() const { return role == Role::Administrator && !removed; }
    void requireAdministrator() const;
};

/// Of those who are not removed. Throws an error that lists them.
User userNamed(const std::vector<User>& users, const QString& name);

struct Login {
    QString user;
    QString password;
};

inline constexpr int shortestPassword = 8;

/// The login with a tidied name. Throws if that is missing or the password too short.
Login checkedLogin(const Login& login);

} // namespace nico
