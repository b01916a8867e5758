#pragma once

#include "core/records/patients/contact.h"
#include "core/records/patients/patient.h"
#include "ui/desk/desk.h"

namespace nico {

class FormDialog;

/// False if the user cancels.
bool takeIntake(QWidget* parent, Desk& desk, const Patient& patient);

void askForQuitDate(QWidget* parent, Desk& desk, Id patient);
/// Corrects or voids the latest one.
void editAttempt(QWidget* parent, Desk& desk, Id patient);
void askForAppointment(QWidget* parent, Desk& desk, Id patient);
void askToLogCall(QWidget* parent, Desk& desk, Id patient);

/// Gives a date such as "16 Jan" or "16 Jan 09:30" the year that brings it nearest to today. Other text stays.
[[nodiscard]] QString withYear(const QString& typed);

QLineEdit* quitDateEdit(QDate date);
/// The typed date, once the user has confirmed one that has passed, or one that ends the attempt before it.
QDate checkedQuitDate(QWidget* parent, const std::optional<Episode>& current, const QString& typed, QDate day);

/// A field for a day and a time, with buttons for the usual gaps. It shows a booked one that is still to come.
QLineEdit* addAppointmentField(FormDialog& dialog, const std::optional<Appointment>& booked);

} // namespace nico
