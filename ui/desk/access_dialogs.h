#pragma once

#include "ui/desk/desk.h"

namespace nico {

class FormDialog;

/// Creates a clinic and hands over its recovery key. Null if the user cancels.
std::unique_ptr<Clinic> askForNewClinic(QWidget* parent);

/// Opens a clinic by password, or by its recovery key with a new password. For a damaged one it offers the newest
/// backup. Null if the user cancels.
std::unique_ptr<Clinic> askForLogin(QWidget* parent, const QString& folder);

/// Restores a backup into a new folder, and opens it. Null if the user cancels.
std::unique_ptr<Clinic> askForRestore(QWidget* parent, const QString& backup = {});

void askForNewPassword(QWidget* parent, Desk& desk);
/// Whether the user has kept it. They may cancel one that does not count yet.
bool handOverRecoveryKey(QWidget* parent, const QString& clinicName, const QString& key, Cancel cancel);

/// A folder that is typed or picked. With `makesInside`, picking one that is not empty suggests a new one in it.
/// Returns a function that gives its whole path.
std::function<QString()> addFolderField(FormDialog& dialog, const QString& folder, bool makesInside);
/// Returns a function that gives the password, or throws if the two fields differ.
std::function<QString()> addNewPasswordFields(FormDialog& dialog, const QString& caption);

} // namespace nico
