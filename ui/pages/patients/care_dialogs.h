#pragma once

#include "core/records/patients/contact.h"
#include "core/records/patients/patient.h"
#include "ui/desk/desk.h"

namespace nico {

class FormDialog;

/// False if the user cancels.
bool takeIntake(QWidget* parent, Desk& desk, Id patient);

void askForQuitDate(QWidget* parent, Desk& desk, Id patient);
/// Corrects or voids the latest one.
void editAttempt(QWidget* parent, Desk& desk, Id patient);
void askForAppointment(QWidget* parent, Desk& desk, Id patient);
void askToLogCall(QWidget* parent, Desk& desk, Id patient);

QLineEdit* quitDateEdit(QDate date);

/// A field for a day and a time, with buttons for the usual gaps. It shows a booked one that is still to come.
QLineEdit* addAppointmentField(FormDialog& dialog, const Appointment* booked);

} // namespace nico
