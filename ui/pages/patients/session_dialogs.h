#pragma once

#include "core/records/patients/patient.h"
#include "core/records/sessions/alerts.h"
#include "ui/desk/desk.h"

namespace nico {

/// The two fields that are filled in by hand for a session.
struct EntryFields {
    QLineEdit* pressure = lineEdit("pressure", {}, tr("systolic/diastolic"));
    QLineEdit* minutes = lineEdit("minutes");

    void show(const SessionEntries& entries) const;
    /// Throws for what cannot be read. An empty field is a missing value.
    [[nodiscard]] SessionEntries read() const;
};

class FormDialog;
EntryFields addEntries(FormDialog& dialog);

/// `typed` prefills the fields with what could not be read elsewhere.
void editSessionEntries(QWidget* parent, Desk& desk, Id session, const EntryFields* typed = nullptr);
// These act on what the user has been shown, which must stay as it is until they return.

void recordAlertAction(QWidget* parent, Desk& desk, const std::vector<Alert>& alerts);
void askToVoidSession(QWidget* parent, Desk& desk, const Session& session);
void askToMoveSession(QWidget* parent, Desk& desk, const Session& session);

} // namespace nico
