#include "ui/reports/handover.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/exchange/fhir.h"
#include "core/store/rows/patient_rows.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/care_content.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/patients/patient_content.h"

#include <QDir>

namespace nico {

void handOver(Clinic& clinic, Id patient, const QString& folder)
{
    // Whatever lay in the folder would be handed to the patient too.
    if (QFileInfo::exists(folder) && !QDir(folder).isEmpty())
        fail(ErrorKind::BadInput, tr("%1 is not empty. Choose a new folder.").arg(QDir::toNativeSeparators(folder)));
    clinic.audit("patient.handover", patient, patient);
    const PatientRecord record = PatientRecord::load(clinic, patient);
    Document report = patientReport(clinic, patient);
    for (const Intake& intake : record.intakes)
        report.blocks << intakeBlocks(intake);
    report.blocks << Heading{tr("Timeline")} << timelineGrid(timelineOf(clinic, record));
    Json rows = allRowsOf(clinic, patient);
    rows["simulated"] = clinic.isDemo();

    FolderWriter files(folder);
    writePdf(report, files.pathOf(u"report.pdf"_s));
    writeFile(files.pathOf(u"record.json"_s), toBytes(rows));
    writeFile(files.pathOf(u"fhir.json"_s), toBytes(fhirBundle(clinic, patient)));
    files.commit();
}

} // namespace nico
