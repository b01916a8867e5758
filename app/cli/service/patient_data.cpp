#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/whole_records.h"
#include "core/clinic/exchange/handover.h"
#include "core/clinic/exchange/patient_import.h"
#include "core/clinic/views/patient_list.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/patient_content.h"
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

    const auto pairs = viewDuplicates(*clinic);
    Json json = Json::array();
    for (const auto& [one, other] : pairs)
        json.push_back(Json::array({one.code, other.code}));
    arguments.has("--json") ? console.printJson(json) : console.print({duplicateGrid(pairs)});
}

void runMerge(const Arguments& arguments, Console& console)
{
    const auto [clinic, kept] = OpenPatient(arguments, console, "--id");
    mergePatients(*clinic, kept, requirePatient(*clinic, arguments.text("--duplicate")));
}

void runHandover(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console, "--id");
    console.startGraphics();
    const Handover handover = prepareHandover(*clinic, patient, arguments.text("--out"));
    handover.write([&](const QString& path) { writePdf(handoverReport(handover.chart), path); });
}

void runErase(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console, "--id");
    console.print({Paragraph{describeErasure(erasePatient(*clinic, patient))}});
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
        {"patient erase", "Erase a patient for good", {clinicArgument, id}, runErase}};
}

} // namespace nico::cli
