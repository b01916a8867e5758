#include "core/store/rows/sessions.h"
#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/patients.h"
#include "ui/reports/patients/patient_content.h"

namespace nico::cli {
namespace {

void runSessions(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const Id patient = loadPatientByCode(*clinic, arguments.text("--patient")).id;
    const auto sessions = sessionsOf(*clinic, patient);
    clinic->audit("patient.view", patient, patient);
    if (arguments.has("--json")) {
        Json json = Json::array();
        for (const Session& session : sessions)
            json.push_back(toJson(assessSession(*clinic, session.id), clinic->isDemo()));
        return console.printJson(json);
    }
    Grid grid = sessionHistory(sessions);
    grid.header.prepend(tr("Session"));
    ++grid.textColumns;
    for (int i = 0; i < sizeOf(sessions); ++i)
        grid.rows[i].prepend(QString::number(sessions[i].id));
    console.print(openAlertBlocks(*clinic, patient) << grid);
}

} // namespace

Commands sessionsCommands()
{
    return {{"sessions",
             "List a patient's sessions, oldest first",
             {clinicArgument, patientOption, jsonFlag},
             runSessions}};
}

} // namespace nico::cli
