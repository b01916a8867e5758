#include "core/clinic/views/session.h"
#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/clinic/commands/alerts.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/views/patient_list.h"

namespace nico::cli {
namespace {

using SessionChange = void (*)(Clinic&, const Assessment&, const Arguments&);

template <SessionChange Change>
void changeSession(const Arguments& arguments, Console& console)
{
    const Id id = *arguments.integer("--session", 1, INT32_MAX);
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    Change(*clinic, viewSession(*clinic, id), arguments);
    printSession(*clinic, id, arguments, console);
}

void editEntries(Clinic& clinic, const Assessment& shown, const Arguments& arguments)
{
    SessionEntries entries = shown.session.entries();
    if (arguments.has("--bp"))
        entries.pressure = parseBloodPressure(arguments.text("--bp"));
    if (const auto minutes = minutesIn(arguments))
        entries.minutesSinceCigarette = minutes;
    correctEntries(clinic, shown.session.id, shown.session.entries(), entries);
}

void markVoid(Clinic& clinic, const Assessment& shown, const Arguments& arguments)
{
    voidSession(clinic, shown.session, arguments.text("--reason"));
}

void markExcluded(Clinic& clinic, const Assessment& shown, const Arguments& arguments)
{
    excludeSession(clinic, shown.session, arguments.text("--reason"));
}

void markIncluded(Clinic& clinic, const Assessment& shown, const Arguments&)
{
    includeSession(clinic, shown.session);
}

void moveToPatient(Clinic& clinic, const Assessment& shown, const Arguments& arguments)
{
    moveSession(clinic, shown.session, requirePatient(clinic, arguments.text("--to")), arguments.text("--reason"));
}

void closeItsAlerts(Clinic& clinic, const Assessment& shown, const Arguments& arguments)
{
    closeAlerts(clinic, openAmong(shown.alerts), arguments.text("--action"));
}

} // namespace

Commands sessionCommands()
{
    constexpr Option session{"--session", "The session's number, from \"sessions\"", Option::Kind::Required};
    constexpr Option reason{"--reason", "Why", Option::Kind::Required};
    return {{"session edit",
             "Set a session's blood pressure or time since the last cigarette",
             {clinicArgument, session, {"--bp", "A blood pressure such as 126/82"}, minutesOption, jsonFlag},
             changeSession<editEntries>},
            {"session void", "Void a session", {clinicArgument, session, reason, jsonFlag}, changeSession<markVoid>},
            {"session exclude",
             "Keep a session out of studies",
             {clinicArgument, session, reason, jsonFlag},
             changeSession<markExcluded>},
            {"session include", "Let it back in", {clinicArgument, session, jsonFlag}, changeSession<markIncluded>},
            {"session move",
             "Move a session to the right patient",
             {clinicArgument, session, {"--to", "That patient's ID", Option::Kind::Required}, reason, jsonFlag},
             changeSession<moveToPatient>},
            {"session close-alerts",
             "Record what was done about a session's open alerts",
             {clinicArgument, session, {"--action", "What was done", Option::Kind::Required}, jsonFlag},
             changeSession<closeItsAlerts>}};
}

} // namespace nico::cli
