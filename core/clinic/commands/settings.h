#pragma once

#include "core/clinic/clinic.h"

namespace nico {

/// Stores the settings in which `wanted` differs from what the user has `seen`. Throws if someone else has changed one
/// of those meanwhile.
void changeSettings(Clinic& clinic, const ClinicSettings& seen, const ClinicSettings& wanted);

// What the clinic remembers of anyone's work.

/// `device` is `Setting::Oximeter` or `Setting::Cuff`.
void rememberDevice(Clinic& clinic, Setting device, const QString& address);
void rememberImportChoices(Clinic& clinic, const QString& memoryKey, const QString& choices);

/// Makes a demo tell its password, so that its lock and backups can be tried.
void showDemoPassword(Clinic& clinic);

} // namespace nico
