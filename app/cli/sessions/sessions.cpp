#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/session.h"
#include "ui/reports/patients/patient_content.h"

namespace nico::cli {
namespace {

void runSessions(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    const PatientChart chart = open.chart();
    const auto& sessions = chart.record.sessions;
    if (arguments.has("--json")) {
        Json json = Json::array();
        for (const Assessment& assessment : viewAssessments(*open.clinic, open.patient))
            json.push_back(toJson(assessment, chart.clinic.isDemo));
        return console.printJson(json);
    }
    Grid grid = sessionHistory(sessions);
    grid.header.prepend(tr("Session"));
    ++grid.textColumns;
    for (int i = 0; i < sizeOf(sessions); ++i)
        grid.rows[i].prepend(QString::number(sessions[i].id));
    console.print(openAlertBlocks(chart.record) << grid);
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
