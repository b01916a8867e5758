#include "ui/pages/patients/data_dialogs.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/whole_records.h"
#include "core/clinic/exchange/fhir.h"
#include "core/clinic/exchange/handover.h"
#include "core/clinic/exchange/lists/patient_import.h"
#include "core/clinic/views/patient_list.h"
#include "core/table/readers/read_table.h"
#include "ui/desk/import_memory.h"
#include "ui/document/pdf.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/service/administration_content.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/grid_view.h"

namespace nico {

void askToImportPatients(QWidget* parent, Desk& desk)
{

    const QString path = askWhichFile(parent, tr("Import a patient list"), tableFileFilter());
    if (path.isEmpty())
        return;
    PatientList list;
    ImportedPatients result;
    const auto importList = [&](QWidget* over, bool bringsBack) {
        result = desk.run(
            over,
            [&](Clinic& clinic, const Progress& progress) {
                return importPatients(clinic, list, {bringsBack}, progress);
            },
            tr("Importing"));
    };
    askHowToRead(parent, path, patientListImport(list, desk.clinic().rules),
                 {.title = tr("Import a patient list"),
                  .acceptText = tr("Import"),
                  .memory = importMemoryOf(parent, desk),
                  .store = [&](QWidget* form) { importList(form, false); }});
    if (!result.erasedLines.isEmpty()) {
        if (!confirm(parent,
                     result.describe() + u"\n\n"_s +
                         tr("Have they come back to the service, and should they be added again?"),
                     tr("Add them again")))
            return;
        list.problems.clear();
        importList(parent, true);
    }
    showMessage(parent, result.describe());
}

void showDuplicates(QWidget* parent, Desk& desk)
{
    const auto pairs = desk.fetch(parent, viewDuplicates, tr("Checking"));
    if (pairs.empty())
        return showMessage(parent, tr("No two records look like one person."));
    FormDialog dialog(parent, "duplicatesDialog", tr("Records that may be one person"), tr("Merge…"));
    GridView* list = dialog.add(new GridView("duplicates", dialog.windowTitle()));
    list->setMinimumSize(820, 300);
    list->setGrid(duplicateGrid(pairs));
    list->selectRow(0);
    if (!dialog.run([&] { desk.clinic().user.requireAdministrator(); }) || list->selectedRow() < 0)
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
    size_t maxEntries = 0;
    for (const Id id : ids) {
        const PatientRecord record = desk.fetchChart(parent, id).record;
        stays->addItem(PatientEntry::of(record.patient).describe());
        dialog.add(label(stays->itemText(stays->count() - 1) + u'\n' +
                             tr("Visits: %1. Sessions: %2.").arg(record.visits.size()).arg(record.sessions.size()),
                         Tone::Note));
        if (const size_t entries = record.visits.size() + record.sessions.size(); entries > maxEntries) {
            maxEntries = entries;
            stays->setCurrentIndex(stays->count() - 1);
        }
    }
    dialog.add(tr("The one that stays"), stays);
    dialog.add(label(explainMerge(), Tone::Muted));
    const auto merge = [&] {
        desk.requireNoRecording();
        desk.run(&dialog, [&, chosen = stays->currentIndex()](Clinic& clinic) {
            // This form has said what a merge does.
            clinic.ask = [others = clinic.ask](const Confirmations& questions) {
                return std::ranges::all_of(questions, &Confirmation::restatesRequest) || (others && others(questions));
            };
            mergePatients(clinic, ids[chosen], ids[1 - chosen]);
        });
    };
    if (!dialog.run(merge))
        return;
    emit desk.patientGone(ids[1 - stays->currentIndex()]);
    emit desk.patientWanted(ids[stays->currentIndex()]);
}

void askToExportFhir(QWidget* parent, Desk& desk, const Patient& patient)
{
    if (const QString path = askWhereToSave(parent, u"fhir"_s, u"json"_s); !path.isEmpty()) {
        writeFile(path, desk.run(parent, [&](Clinic& clinic) { return toBytes(exportFhir(clinic, patient.id)); }));
        emit desk.saved(path);
    }
}

void askToHandOver(QWidget* parent, Desk& desk, const Patient& patient)
{
    if (const QString folder = askWhereToSave(parent, u"patient-data"_s, {}); !folder.isEmpty()) {
        const Handover handover =
            desk.run(parent, [&](Clinic& clinic) { return prepareHandover(clinic, patient.id, folder); });
        handover.write([&](const QString& path) { writePdf(handoverReport(handover.chart), path); });
        emit desk.saved(folder);
    }
}

void askToErase(QWidget* parent, Desk& desk, const Patient& patient)
{
    const Id id = patient.id;
    FormDialog dialog(parent, "eraseDialog", tr("Erase %1").arg(patient.name), tr("Erase for good"));
    dialog.setSubtitle(patientLine(patient));
    dialog.letCancelFreely();
    dialog.add(label(identityLine(patient)));
    dialog.add(label(explainErasure(), Tone::Warning));
    const QLineEdit* code = dialog.add(tr("Type their ID"), lineEdit("code"));
    QString report;
    if (!dialog.run([&] {
            if (folded(code->text()) != folded(patient.code))
                fail(ErrorKind::BadInput, tr("That is not this patient's ID."));
            desk.requireNoRecording();
            report = describeErasure(desk.run(&dialog, [&](Clinic& clinic) {
                // Typing the ID was the answer.
                clinic.ask = agreeToAll;
                return erasePatient(clinic, id);
            }));
        }))
        return;
    emit desk.patientGone(id);

    showMessage(parent, report);
}

} // namespace nico
