#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

struct Event {
    QDate day;
    QString what;
    QString detail;
};

/// Everything that has happened or is booked, newest first.
std::vector<Event> timelineOf(const PatientRecord& record, const OutcomeRules& rules);

/// Its mean SpO2 and pulse, and its blood pressure.
QString describeSession(const Session& session);

/// What was found and done at the visit, as names and values. What was not asked is left out.
std::vector<std::pair<QString, QString>> findingsAt(const Visit& visit, const PatientRecord& record,
                                                    const OutcomeRules& rules);

} // namespace nico
