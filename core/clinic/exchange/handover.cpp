#include "core/clinic/exchange/handover.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/exchange/fhir.h"
#include "core/store/export_note.h"
#include "core/store/rows/patient_tables.h"

#include <QDir>

namespace nico {

Handover prepareHandover(Clinic& clinic, Id patient, const QString& folder)
{
    // Whatever lay in the folder would be handed to the patient too.
    if (QFileInfo::exists(folder) && !QDir(folder).isEmpty())
        fail(ErrorKind::BadInput, tr("%1 is not empty. Choose a new folder.").arg(QDir::toNativeSeparators(folder)));
    return clinic.command(Right::AnyUser, [&](Store& store) {
        store.audit(AuditAction::HandOver, patient, patient);
        const ReportChart chart = readReportChart(store, patient, 0);
        Json rows = selectAllRows(store, patient);
        rows["simulated"] = chart.clinic.isDemo;
        return Handover{.folder = folder,
                        .chart = chart,
                        .rows = toBytes(rows),
                        .fhir = toBytes(fhirBundle(store, chart)),
                        .note = std::make_shared<ExportNote>(store, folder)};
    });
}

void Handover::write(const std::function<void(const QString&)>& writeReport) const
{
    FolderWriter files(folder);
    writeReport(files.pathOf(u"report.pdf"_s));
    writeFile(files.pathOf(u"record.json"_s), rows);
    writeFile(files.pathOf(u"fhir.json"_s), fhir);
    files.commit();
}

} // namespace nico
