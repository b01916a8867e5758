#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/records/care/patient_record.h"

namespace nico {

/// Whose data leave the clinic, and how. The default is what research gets.
struct Sharing {
    bool identified = false;
    bool withoutConsent = false;
    /// Pseudonymous records run up to today, from which their true dates can be worked out.
    bool withLatestWeeks = false;
};

/// For an administrator: hands each patient's record to `take`, in the order of their IDs and without voided entries.
/// Unless it is identified, each is `pseudonymised`. Nothing is handed over before the audit trail says so.
void shareRecords(Clinic& clinic, Sharing sharing, const std::function<void(const PatientRecord&)>& take,
                  const Progress& progress);

/// By user id: their names, or else "Clinician 1" and so on.
std::map<Id, QString> sharedUserNames(Clinic& clinic, Sharing sharing);

} // namespace nico
