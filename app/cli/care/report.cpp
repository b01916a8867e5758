#include "app/cli/commands.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/patient_content.h"

namespace nico::cli {
namespace {

void runReport(const Arguments& arguments, Console& console)
{
    const Id session = arguments.integer("--session", 1, INT32_MAX).value_or(0);
    const auto [clinic, patient] = OpenPatient(arguments, console);
    if (arguments.has("--session-only") && session == 0)
        fail(ErrorKind::WrongCall, tr("--session-only goes with --session."));
    console.startGraphics();
    writePdf(arguments.has("--session-only") ? sessionReport(viewSessionReport(*clinic, patient, session))
                                             : patientReport(viewPatientReport(*clinic, patient, session)),
             arguments.text("--out"));
}

} // namespace

Commands reportCommands()
{
    return {{"report",
             "Write a patient's report as a PDF",
             {clinicArgument,
              patientOption,
              {"--out", "The PDF to write", Option::Kind::Required},
              {"--session", "The session to show in full (default: the latest that is not voided)"},
              {"--session-only", "Write the report of that session alone", Option::Kind::Flag}},
             runReport}};
}

} // namespace nico::cli
