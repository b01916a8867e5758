#pragma once

#include "core/store/clinic.h"

class QWidget;

namespace nico {

/// Creates a clinic and hands over its recovery key. Null if the user cancels.
std::unique_ptr<Clinic> askForNewClinic(QWidget* parent);

/// Opens a clinic by password, or by its recovery key with a new password. Null if the user cancels.
std::unique_ptr<Clinic> askForLogin(QWidget* parent, const QString& folder);

void askForNewPassword(QWidget* parent, Clinic& clinic);

} // namespace nico
