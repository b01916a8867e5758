#include "core/records/care/patient_record.h"

#include "core/store/rows/attempts.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/sessions.h"
#include "core/store/rows/visits.h"

namespace nico {

PatientRecord PatientRecord::load(Clinic& clinic, Id patient)
{
    const Database::Snapshot oneState(clinic.database());
    PatientRecord record{loadPatient(clinic, patient), ftndsOf(clinic, patient),    sessionsOf(clinic, patient),
                         intakesOf(clinic, patient),   episodesOf(clinic, patient), visitsOf(clinic, patient)};
    std::ranges::reverse(record.ftnds);
    return record;
}

PatientRecord PatientRecord::withoutVoided() const
{
    PatientRecord record = *this;
    const auto isVoid = [](const auto& entry) { return !entry.voidReason.isEmpty(); };
    std::erase_if(record.ftnds, isVoid);
    std::erase_if(record.sessions, isVoid);
    std::erase_if(record.visits, isVoid);
    return record;
}

} // namespace nico
