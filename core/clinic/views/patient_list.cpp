#include "core/clinic/views/patient_list.h"

#include "core/store/rows/patients.h"

namespace nico {

PatientMatches viewPatients(Clinic& clinic, const QString& text, int limit)
{
    return clinic.view([&](Store& store) {
        clinic.noteView(AuditAction::ListPatients);
        return PatientMatches{.found = selectPatients(store, text, limit), .total = countPatients(store)};
    });
}

std::vector<DuplicatePair> viewDuplicates(Clinic& clinic)
{
    return duplicatePairs(viewPatients(clinic).found);
}

Id findPatient(Clinic& clinic, const QString& code)
{
    return clinic.view([&](Store& store) { return selectPatientWithCode(store, code); });
}

Id requirePatient(Clinic& clinic, const QString& code)
{
    const Id id = findPatient(clinic, code);
    if (id == 0)
        fail(ErrorKind::BadInput, tr("No patient has the ID \"%1\".").arg(code));
    return id;
}

QString suggestPatientCode(Clinic& clinic)
{
    return clinic.view(selectUnusedCode);
}

} // namespace nico
