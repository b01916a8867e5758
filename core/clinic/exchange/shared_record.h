#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

/// Whose data leave the clinic, and how. The default is what research gets.
struct Sharing {
    bool identified = false;
    bool withoutConsent = false;
};

/// A patient's record as it leaves the clinic, without voided entries.
struct SharedRecord : PatientRecord {
    CountSeries diary;
    std::vector<Plan> plans;
    std::vector<IssuedWeek> weeks;
};

SharedRecord identifiedRecord(Clinic& clinic, Id patient);

/// For an administrator: hands each patient's record to `take`, in the order of their IDs.
///
/// Unless it is identified, a record has a pseudonym for its ID and name, and no contact details and no free text.
/// Its dates lie 53 to 156 whole weeks earlier, and its times have no offset from UTC. Its birth date is made up, and
/// gives the right age at the start of the patient's care. The pseudonym and the shift are the same in every export.
void shareRecords(Clinic& clinic, Sharing sharing, const std::function<void(const SharedRecord&)>& take,
                  const Progress& progress);

/// By user id: their names, or else "Clinician 1" and so on.
std::map<Id, QString> sharedUserNames(Clinic& clinic, Sharing sharing);

} // namespace nico
