#include "app/cli/commands.h"
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/exchange/fhir.h"
#include "core/clinic/exchange/research_copy.h"
#include "core/clinic/exchange/research_export.h"
#include "core/clinic/views/administration.h"

namespace nico::cli {
namespace {

constexpr Option latestWeeksFlag{"--latest-weeks",
                                 "Keep each record's latest weeks, from which its true dates can be worked out",
                                 Option::Kind::Flag};

void runExport(const Arguments& arguments, Console& console)
{
    const auto format = *arguments.named<SharedFormat>("--format");
    const QString path = arguments.text("--out");
    if (!arguments.has("--patient"))
        return exportClinic(
            *console.openClinic(arguments.text("CLINIC")),
            {arguments.has("--identified"), arguments.has("--all-patients"), arguments.has(latestWeeksFlag.name)},
            format, path, console.progress());
    if (format != SharedFormat::Fhir)
        fail(ErrorKind::WrongCall,
             tr("--patient goes with --format fhir. \"patient handover\" writes all of one patient's data."));
    const auto [clinic, patient] = OpenPatient(arguments, console);
    writeFile(path, toBytes(exportFhir(*clinic, patient)));
}

void runResearchCopy(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    // Before the password is asked for.
    viewClinic(*clinic).user.requireAdministrator();
    const auto created =
        makeResearchCopy(*clinic, arguments.text("--out"), {arguments.text("--user"), console.newPassword()},
                         arguments.has(latestWeeksFlag.name), console.progress());
    console.print({Facts{{{tr("Recovery key"), created.recoveryKey}}}});
}

} // namespace

Commands exportCommands()
{
    return {
        {"export",
         "Export consenting patients' data, de-identified, or one patient as FHIR",
         {clinicArgument,
          {"--format", "csv (a folder of tables), xlsx or fhir", Option::Kind::Required},
          {"--out", "The folder or file to write", Option::Kind::Required},
          {"--patient", "With fhir: this one patient, under their own name"},
          {"--identified", "Keep names, contact details, notes and true dates", Option::Kind::Flag},
          {"--all-patients", "Also those who have not consented to research", Option::Kind::Flag},
          latestWeeksFlag},
         runExport},
        {"research-copy",
         "Make a de-identified clinic for a researcher, whose password comes from a prompt or NICOSCOPE_NEW_PASSWORD",
         {clinicArgument,
          {"--out", "A new or empty folder", Option::Kind::Required},
          {"--user", "The researcher's user name", Option::Kind::Required},
          latestWeeksFlag},
         runResearchCopy}};
}

} // namespace nico::cli
