#pragma once

#include "core/clinic/exchange/lists/patient_list.h"
#include "core/store/store.h"

#include <set>

namespace nico {

struct AddedCare {
    int attempts = 0;
    int outcomes = 0;
    int alerts = 0;
    int pastAppointments = 0;
    bool fillsDetails = false;
    /// The clinic has another detail or reading than the row, and keeps its own.
    bool differs = false;
    /// What the row has put in place of what an earlier list said. The user must agree to them.
    QStringList corrections;
};

struct RowContext {
    Id patient = 0;
    /// 0 if the row names none.
    Id adviser = 0;
    /// All that this list has for the patient.
    std::set<QDate> quitDates;
};

/// Stores what the row tells of the patient, and no list has brought before. So what has been corrected or voided
/// since stays that way.
AddedCare addListedCare(Store& store, const PatientList::Row& row, const RowContext& context);

} // namespace nico
