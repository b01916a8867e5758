#include "core/clinic/views/figures.h"

#include "core/store/rows/patient_lists.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"

namespace nico {

ServiceFigures viewFigures(Clinic& clinic, QDate first, QDate last, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        FiguresCounter counter(first, last, selectClinicInfo(store), selectUsers(store));
        forEachRecord(
            store, patientsQuitting(store, first, last), Part::Episodes | Part::Ftnds,
            [&](const PatientRecord& record) { counter.add(record); }, progress);
        return counter.figures();
    });
}

ClinicInfo viewFiguresLetterhead(Clinic& clinic)
{
    return clinic.view([&](Store& store) {
        clinic.noteView(AuditAction::ReportFigures);
        return selectClinicInfo(store);
    });
}

} // namespace nico
