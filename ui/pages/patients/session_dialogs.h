#pragma once

#include "core/records/patients/patient.h"
#include "core/records/sessions/alerts.h"
#include "ui/desk/desk.h"

namespace nico {

/// The two fields that are filled in by hand for a session.
struct SessionEntries {
    QLineEdit* pressure = lineEdit("pressure", {}, tr("systolic/diastolic"));
    QLineEdit* minutes = lineEdit("minutes");

    void show(const Session& session) const;
    /// Throws for what cannot be read. An empty field is a missing value.
    void readInto(Session& session) const;
};

class FormDialog;
SessionEntries addEntries(FormDialog& dialog);

/// `typed` prefills the fields with what could not be read elsewhere.
void editSessionEntries(QWidget* parent, Desk& desk, Id session, const SessionEntries* typed = nullptr);
void recordAlertAction(QWidget* parent, Desk& desk, AlertSource source);
void askToVoidSession(QWidget* parent, Desk& desk, Id session);
void askToMoveSession(QWidget* parent, Desk& desk, Id session);

} // namespace nico
