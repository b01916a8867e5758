#pragma once

#include "core/records/attempts/outcomes.h"
#include "core/records/patients/contact.h"
#include "core/records/patients/ftnd.h"
#include "core/records/patients/intake.h"
#include "core/records/plans/tracking.h"
#include "core/records/sessions/alerts.h"

namespace nico {

/// All that has been measured, asked and agreed for one patient. Each list is oldest first, and but for the episodes
/// includes what was voided.
struct PatientRecord {
    Patient patient;
    std::vector<Ftnd> ftnds;
    std::vector<Session> sessions;
    std::vector<Intake> intakes;
    std::vector<Agreement> agreements;
    /// They follow from the agreements and the visits.
    std::vector<Episode> episodes;
    std::vector<Visit> visits;
    std::vector<Alert> alerts;
    std::vector<Appointment> appointments;
    std::vector<Call> calls;
    std::vector<ConsentChange> consents;
    Tracking tracking;

    [[nodiscard]] PatientRecord withoutVoided() const;

    /// The latest that had been agreed, or taken, by that day; null if there is none.
    [[nodiscard]] const Episode* episodeOn(QDate day) const;
    [[nodiscard]] const Intake* intakeOn(QDate day) const;
    /// Null if there is none.
    [[nodiscard]] const Appointment* bookedAppointment() const;
    [[nodiscard]] const Agreement* agreementAt(Id visit) const;

    /// Both throw if the patient has no such one. The visit 0 is the latest that is not voided.
    [[nodiscard]] const Session& session(Id id) const;
    [[nodiscard]] const Visit& visit(Id id) const;

    [[nodiscard]] std::vector<Alert> alertsOf(AlertSource source) const;
    /// Newest first: all that are open, or those of one source.
    [[nodiscard]] std::vector<Alert> openAlerts(std::optional<AlertSource> source = {}) const;
};

/// A correction that came with a reason.
struct Correction {
    QDateTime when;
    QString author;
    QString reason;
};

} // namespace nico
