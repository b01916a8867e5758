#include "ui/pages/patients/data_dialogs.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/exchange/fhir.h"
#include "core/clinic/exchange/patient_import.h"
#include "core/records/care/patient_record.h"
#include "core/store/rows/patient_rows.h"
#include "core/table/readers/read_table.h"
#include "ui/reports/handover.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/service/administration_content.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/waiting.h"

namespace nico {

void askToImportPatients(QWidget* parent, Desk& desk)
{
    constexpr int rowsShown = 5;
    const QString path = askWhichFile(parent, tr("Import a patient list"), tableFileFilter());
    if (path.isEmpty())
        return;
    PatientList list;
    waitFor(parent, tr("Reading the data"),
            [&](const Progress& progress) { list = PatientList::read(path, progress); });

    FormDialog dialog(parent, "importPatientsDialog", tr("Import a patient list"), tr("Import"));
    dialog.add(label(tr("Patients in the file: %1. Check that the first ones are read rightly.")
                         .arg(formatNumber(sizeOf(list.rows)))));
    Grid first{{tr("Name"), tr("Born"), tr("Sex"), tr("ID"), tr("Phone")}, {}, 5};
    for (const auto& [patient, line] : std::span(list.rows).first(std::min(sizeOf(list.rows), rowsShown)))
        first.rows.push_back(
            {patient.name, formatDate(patient.born), labelOf(patient.sex), patient.code, patient.phone});
    GridView* view = dialog.add(new GridView("firstPatients", tr("Patients")));
    view->setMinimumWidth(640);
    view->setGrid(first);
    view->fitToRows();
    dialog.add(label(list.notes.join(u'\n'), Tone::Muted));
    ImportedPatients result;
    if (!dialog.run([&] {
            desk.inBackground(&dialog, tr("Importing"), [&](Clinic& clinic, const Progress& progress) {
                result = importPatients(clinic, list, progress);
            });
        }))
        return;
    emit desk.changed();
    emit desk.said(result.describe(), Tone::Good);
}

void showDuplicates(QWidget* parent, Desk& desk)
{
    std::vector<std::pair<PatientEntry, PatientEntry>> pairs;
    desk.inBackground(parent, tr("Checking"), [&](Clinic& clinic, const Progress&) { pairs = duplicatePairs(clinic); });
    if (pairs.empty())
        return showMessage(parent, tr("No two records look like one person."));
    FormDialog dialog(parent, "duplicatesDialog", tr("Records that may be one person"), tr("Merge…"));
    GridView* list = dialog.add(new GridView("duplicates", dialog.windowTitle()));
    list->setMinimumSize(820, 300);
    list->setGrid(duplicateGrid(pairs));
    list->selectRow(0);
    if (!dialog.run([&] { desk.clinic().requireAdministrator(); }) || list->selectedRow() < 0)
        return;
    const auto [older, newer] = std::minmax(pairs[list->selectedRow()].first.id, pairs[list->selectedRow()].second.id);
    askToMerge(parent, desk, older, newer);
}

void askToMerge(QWidget* parent, Desk& desk, Id kept, Id duplicate)
{
    if (duplicate == 0)
        return;
    const std::array ids{kept, duplicate};
    FormDialog dialog(parent, "mergeDialog", tr("Merge two records"), tr("Merge"));
    QComboBox* stays = comboBox("kept");
    size_t mostEntries = 0;
    for (const Id id : ids) {
        const PatientRecord record = PatientRecord::load(desk.clinic(), id);
        const Patient& patient = record.patient;
        stays->addItem(PatientEntry{id, patient.code, patient.name, patient.born}.describe());
        dialog.add(label(stays->itemText(stays->count() - 1) + u'\n' +
                             tr("Visits: %1. Sessions: %2.").arg(record.visits.size()).arg(record.sessions.size()),
                         Tone::Note));
        if (const size_t entries = record.visits.size() + record.sessions.size(); entries > mostEntries) {
            mostEntries = entries;
            stays->setCurrentIndex(stays->count() - 1);
        }
    }
    dialog.add(tr("The one that stays"), stays);
    dialog.add(label(tr("It gets all of the other's visits, sessions and diary days, and keeps its own details where "
                        "they differ. Consent remains only if both records have it. This cannot be undone."),
                     Tone::Muted));
    const auto merge = [&] {
        desk.requireNoRecording();
        mergePatients(desk.clinic(), ids[stays->currentIndex()], ids[1 - stays->currentIndex()]);
    };
    if (!dialog.run(merge))
        return;
    emit desk.patientGone(ids[1 - stays->currentIndex()]);
    emit desk.patientWanted(ids[stays->currentIndex()]);
    emit desk.changed();
}

void askToExportFhir(QWidget* parent, Desk& desk, const Patient& patient)
{
    if (const QString path = askWhereToSave(parent, u"fhir"_s, u"json"_s); !path.isEmpty()) {
        writeFile(path, toBytes(fhirBundle(desk.clinic(), patient.id)));
        emit desk.saved(path);
    }
}

void askToHandOver(QWidget* parent, Desk& desk, const Patient& patient)
{
    if (const QString folder = askWhereToSave(parent, u"patient-data"_s, {}); !folder.isEmpty()) {
        handOver(desk.clinic(), patient.id, folder);
        emit desk.saved(folder);
    }
}

void askToErase(QWidget* parent, Desk& desk, const Patient& patient)
{
    const Id id = patient.id;
    FormDialog dialog(parent, "eraseDialog", tr("Erase %1").arg(patient.name), tr("Erase for good"));
    dialog.letCancelFreely();
    dialog.add(label(identityLine(patient)));
    dialog.add(label(tr("All of this patient's data go, and so does any model that learned from them. They leave the "
                        "service's figures too. This cannot be undone."),
                     Tone::Warning));
    const QLineEdit* code = dialog.add(tr("Type their ID"), lineEdit("code"));
    QString report;
    if (!dialog.run([&] {
            if (folded(code->text()) != folded(patient.code))
                fail(ErrorKind::BadInput, tr("That is not this patient's ID."));
            desk.requireNoRecording();
            const auto backups = backupsHolding(desk.clinic(), id);
            report = describeErasure(erasePatient(desk.clinic(), id), backups);
        }))
        return;
    emit desk.patientGone(id);
    emit desk.changed();
    showMessage(parent, report);
}

} // namespace nico
