#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/clinic/exchange/patient_import.h"
#include "core/store/rows/patient_rows.h"
#include "core/store/rows/patients.h"
#include "ui/reports/handover.h"
#include "ui/reports/service/administration_content.h"

namespace nico::cli {
namespace {

void runPatientImport(const Arguments& arguments, Console& console)
{
    const PatientList list = PatientList::read(arguments.text("FILE"));
    for (const QString& note : list.notes)
        console.note(note);
    const ImportedPatients result =
        importPatients(*console.openClinic(arguments.text("CLINIC")), list, console.progress());
    arguments.has("--json")
        ? console.printJson(
              {{"added", result.added}, {"known", result.known}, {"likely_duplicates", result.likelyDuplicates}})
        : console.print({Paragraph{result.describe()}});
}

void runDuplicates(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    clinic->audit("patient.list");
    const auto pairs = duplicatePairs(*clinic);
    Json json = Json::array();
    for (const auto& [one, other] : pairs)
        json.push_back(Json::array({one.code, other.code}));
    arguments.has("--json") ? console.printJson(json) : console.print({duplicateGrid(pairs)});
}

void runMerge(const Arguments& arguments, Console& console)
{
    const auto [clinic, kept] = OpenPatient(arguments, console, "--id");
    mergePatients(*clinic, kept.id, loadPatientByCode(*clinic, arguments.text("--duplicate")).id);
}

void runHandover(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console, "--id");
    console.startGraphics();
    handOver(*clinic, patient.id, arguments.text("--out"));
}

void runErase(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console, "--id");
    clinic->requireAdministrator();
    if (!arguments.has("--confirm"))
        fail(ErrorKind::Denied, tr("Erasing cannot be undone. If you mean it, add --confirm."));
    const auto backups = backupsHolding(*clinic, patient.id);
    console.print({Paragraph{describeErasure(erasePatient(*clinic, patient.id), backups)}});
}

} // namespace

Commands patientDataCommands()
{
    const Option id{"--id", "The patient's ID", Option::Kind::Required};
    return {
        {"patient import",
         "Add the patients in a spreadsheet, all or none",
         {clinicArgument,
          {"FILE", "A table with name and born, and perhaps id, sex, phone and more", Option::Kind::Required},
          jsonFlag},
         runPatientImport},
        {"patient duplicates", "List the records that may be one person", {clinicArgument, jsonFlag}, runDuplicates},
        {"patient merge",
         "Merge a duplicate into a patient",
         {clinicArgument, id, {"--duplicate", "The ID that goes", Option::Kind::Required}},
         runMerge},
        {"patient handover",
         "Write all of a patient's data into a folder",
         {clinicArgument, id, {"--out", "The folder", Option::Kind::Required}},
         runHandover},
        {"patient erase",
         "Erase a patient for good",
         {clinicArgument, id, {"--confirm", "Do it", Option::Kind::Flag}},
         runErase}};
}

} // namespace nico::cli
