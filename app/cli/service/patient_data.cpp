#include "app/cli/commands.h"
#include "app/cli/importing.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/whole_records.h"
#include "core/clinic/exchange/handover.h"
#include "core/clinic/exchange/lists/patient_import.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/patient_list.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/service/administration_content.h"

namespace nico::cli {
namespace {

void runPatientImport(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    PatientList list;
    importerFor(arguments, console, clinic.get())(arguments.text("FILE"),
                                                  patientListImport(list, viewClinic(*clinic).rules));
    const ImportedPatients result =
        importPatients(*clinic, list, {arguments.has("--bring-back"), isDryRun(arguments)}, console.progress());
    for (const QString& line : describeProblems(result.problems))
        console.note(line);
    if (isDryRun(arguments))
        console.note(tr("This is a dry run, so nothing is stored."));
    if (!arguments.has("--json"))
        return console.print({Paragraph{result.describe()}});
    console.note(result.describe());
    console.printJson({{"added", result.added},
                       {"known", result.known},
                       {"likely_duplicates", result.likelyDuplicates},
                       {"died", result.died},
                       {"attempts", result.attempts},
                       {"outcomes", result.outcomes},
                       {"erased", result.erasedLines.size()},
                       {"rows_left_out", list.problems.size() + result.problems.size()}});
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
        {"patient import", "Add the patients in a list, or a service's caseload",
         withImportOptions({clinicArgument,
                            {"FILE", "A table with name and born, and perhaps id, phone, quit-date, outcome-4 and more",
                             Option::Kind::Required},
                            {"--bring-back", "Add people who have been erased, too", Option::Kind::Flag},
                            jsonFlag}),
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
