#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

/// The booked appointment as the visit leaves it: kept if it is of that day, and missed if it was earlier.
std::optional<Appointment> appointmentClosedAt(const PatientRecord& record, const Visit& visit);

/// The appointments that change when a visit is taken back: what it booked is cancelled, and what it ended is booked
/// again, unless other care has overtaken that.
std::vector<Appointment> appointmentsUndone(const PatientRecord& record, Id visit);

} // namespace nico
