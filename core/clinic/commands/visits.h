#pragma once

#include "core/clinic/clinic.h"
#include "core/records/sessions/alerts.h"

namespace nico {

/// One filled-in visit form. What is empty is left as it is.
struct VisitForm {
    Visit visit;
    std::optional<QString> medicines;
    QDate quitDate;
    QDateTime nextAppointment;
};

struct RecordedVisit {
    Id id = 0;
    /// Those that it has raised just now.
    std::vector<Alert> alerts;
};

/// Adds the visit, or corrects the one with its id. It also keeps the appointment, and brings the smoking status and
/// the attempt's aids up to date. It asks if a follow-up that is due goes unanswered, and throws for one that is
/// outside every window or contradicts what is on file.
RecordedVisit recordVisit(Clinic& clinic, const VisitForm& form);

/// Its alert stays open.
void voidVisit(Clinic& clinic, const Visit& visit, const QString& reason);

} // namespace nico
