#pragma once

#include "core/clinic/clinic.h"
#include "core/records/sessions/alerts.h"

namespace nico {

/// One filled-in visit form. What is empty is left as it is.
struct VisitForm {
    Visit visit;
    std::optional<QString> medicines;
    /// An invalid date takes back the one that this visit agreed.
    std::optional<QDate> quitDate;
    QDateTime nextAppointment;
};

struct RecordedVisit {
    Id id = 0;
    /// Those that it has raised just now.
    std::vector<Alert> alerts;
};

/// Adds the visit, or corrects the one with its id. It also keeps the appointment. It asks if a follow-up that is due
/// goes unanswered, and about one that is outside every window or says less than is on file.
RecordedVisit recordVisit(Clinic& clinic, const VisitForm& form);

/// Takes back all that it did: its quit date, medicines and appointments. Its alerts stay open.
void voidVisit(Clinic& clinic, const Visit& visit, const QString& reason);
/// The same, and then it does all of that for the right patient. Its alerts go along.
void moveVisit(Clinic& clinic, const Visit& visit, Id toPatient, const QString& reason);

} // namespace nico
