#include "core/clinic/views/chart.h"

#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"

namespace nico {
namespace {

PatientChart viewChartFor(Clinic& clinic, Id patient, AuditAction purpose)
{
    return clinic.view([&](Store& store) {
        PatientChart chart = readChart(store, patient);
        clinic.noteView(purpose, patient);
        return chart;
    });
}

VisitChart readVisitChart(Store& store, Id patient, Id visit)
{
    VisitChart chart{readChart(store, patient)};
    chart.visit = chart.record.visit(visit);
    if (!chart.visit.voidReason.isEmpty())
        fail(ErrorKind::BadInput, tr("This visit was voided: %1").arg(chart.visit.voidReason));
    return chart;
}

} // namespace

PatientChart readChart(Store& store, Id patient)
{
    return {.clinic = selectClinicInfo(store),
            .users = selectUsers(store),
            .record = readRecord(store, patient, Part::All)};
}

PatientChart viewChart(Clinic& clinic, Id patient)
{
    return viewChartFor(clinic, patient, AuditAction::ViewPatient);
}

PatientChart viewHandout(Clinic& clinic, Id patient)
{
    return clinic.view([&](Store& store) {
        PatientChart chart = readChart(store, patient);
        if (!chart.record.tracking.runningWeek())
            fail(ErrorKind::BadInput, tr("No issued week is running. Make a plan, or issue the next week, first."));
        clinic.noteView(AuditAction::MakeHandout, patient);
        return chart;
    });
}

PatientChart viewBlankWeek(Clinic& clinic, Id patient)
{
    return viewChartFor(clinic, patient, AuditAction::MakeHandout);
}

VisitChart viewVisitSummary(Clinic& clinic, Id patient, Id visit)
{
    return clinic.view([&](Store& store) {
        VisitChart chart = readVisitChart(store, patient, visit);
        clinic.noteView(AuditAction::CopyVisit, patient, chart.visit.id);
        return chart;
    });
}

VisitChart viewLetter(Clinic& clinic, Id patient, Id visit)
{
    return clinic.view([&](Store& store) {
        VisitChart chart = readVisitChart(store, patient, visit);
        clinic.noteView(AuditAction::MakeLetter, patient);
        return chart;
    });
}

} // namespace nico
