#pragma once

#include "core/records/patients/intake.h"
#include "core/records/patients/patient.h"
#include "core/store/clinic.h"

namespace nico {

/// Of so many cigarettes in all.
Amount amountOf(double cigarettes);

/// The follow-up that a visit on some day would be.
struct FollowUpQuestion {
    Attempt attempt;
    Window window;
    /// The least that the earlier visits and the diary show to have been smoked from day 14 on.
    Amount known;
    /// Whether the visit before was no later than day 14, or itself found none smoked since. "None since last time"
    /// then answers the question.
    bool followsFromLastVisit;

    [[nodiscard]] QDate graceEnds() const { return attempt.quitDate.addDays(graceDays); }
};

/// `visit` needs its patient and its time, and its id if it is being corrected.
std::optional<FollowUpQuestion> followUpAt(Clinic& clinic, const Visit& visit);

/// One filled-in visit form. What is empty is left as it is.
struct VisitForm {
    Visit visit;
    std::optional<QString> medicines;
    QDate quitDate;
    QDateTime nextAppointment;
};

/// Stores all of it or nothing. It also keeps the appointment, and brings the smoking status and the attempt's aids
/// up to date. Throws for a follow-up outside every window, or one that contradicts what is on file.
Id recordVisit(Clinic& clinic, VisitForm form);

/// As `addIntake`, but also throws for more years of smoking than the patient has lived.
void recordIntake(Clinic& clinic, const Intake& intake);

/// Saves the attempt, and gives a running plan its quit date.
void correctAttempt(Clinic& clinic, const Attempt& attempt);
/// As `setQuitDate`, and the same for the plan.
Attempt agreeQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate day);

/// Whether the patient takes medicines, and no visit of this attempt says that the prescriber has been told.
bool prescriberNeedsTelling(Clinic& clinic, const Patient& patient);
QString medicinesPrompt();

} // namespace nico
