#pragma once

#include <QString>

namespace nico {

// What can be told of a clinic's folder without a login.

bool holdsClinic(const QString& folder);
/// Throws unless it does.
void requireClinic(const QString& folder);

/// Throws if the path, which a user has given, is one of the files that make up a clinic.
void refuseClinicsOwnFile(const QString& path);

/// Of any clinic, under any name, and whether or not it is whole.
bool isBackup(const QString& path);

struct DamageAdvice {
    /// The newest whole backup; empty if there is none.
    QString backup;
    QString text;
};

DamageAdvice adviceOnDamage(const QString& folder);

} // namespace nico
