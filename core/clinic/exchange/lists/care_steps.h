#pragma once

#include "core/clinic/exchange/lists/patient_list.h"
#include "core/store/store.h"

namespace nico {

struct AddedCare {
    int attempts = 0;
    int outcomes = 0;
    int alerts = 0;
    int pastAppointments = 0;
};

/// Stores what the row tells of the patient's care, and no list has brought before. So what has been corrected or
/// voided since stays that way. `adviser` is 0 if it names none. Throws if it contradicts an earlier list.
AddedCare addListedCare(Store& store, Id patient, const PatientList::Row& row, Id adviser);

} // namespace nico
