#pragma once

#include "core/records/patients/contact.h"
#include "core/records/sessions/alerts.h"
#include "core/store/clinic.h"

namespace nico {

/// Something that needs doing today.
struct Errand {
    enum class Kind { Alert, Appointment, Missed, FollowUp, OffPlan };

    Kind kind;
    Id patient;
    QString what;
    /// Of an alert.
    AlertSource source;
    QString code;
    QString name;
    /// Empty unless the patient allows contact.
    QString phone;
    bool allowsContact = false;
    /// The latest call of the last four weeks, and how many there were.
    std::optional<Call> lastCall;
    int calls = 0;
};
template <>
inline constexpr auto namesOf<Errand::Kind> = nameList("alert", "appointment", "missed", "follow-up", "off-plan");

/// With so few days left in its window, a follow-up is about to lapse.
inline constexpr int lapsingDays = 5;
/// A missed appointment leaves the list after so many days.
inline constexpr int missedDaysListed = 42;

/// By kind, and within a kind the most pressing first.
std::vector<Errand> errandsForToday(Clinic& clinic, const Progress& progress = {});

} // namespace nico
