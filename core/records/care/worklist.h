#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

/// Something that needs doing today.
struct WorklistItem {
    enum class Kind { Alert, Appointment, Missed, FollowUp, OffPlan };

    Kind kind;
    Id patient;
    QString what;
    /// Of an alert.
    AlertSource source;
    QString code;
    QString name;
    QDate born;
    /// Empty unless the patient allows contact.
    QString phone;
    bool allowsContact = false;
    /// The latest call of the last four weeks, and how many there were.
    std::optional<Call> lastCall;
    int calls = 0;
    /// Within a kind, the lowest is the most pressing.
    qint64 rank = 0;
};
template <>
inline constexpr auto namesOf<WorklistItem::Kind> = nameList("alert", "appointment", "missed", "follow-up", "off-plan");

/// With so few days left in its window, a follow-up is about to lapse.
inline constexpr int lapsingDays = 5;
/// A missed appointment leaves the list after so many days.
inline constexpr int missedDaysListed = 42;

/// What the patient needs on that day. It reads their alerts, appointments, calls, episodes and tracking.
std::vector<WorklistItem> worklistOf(const PatientRecord& record, const OutcomeRules& rules, QDate day);

/// By kind, and within a kind the most pressing first.
void sortWorklist(std::vector<WorklistItem>& items);

} // namespace nico
