#include "app/cli/commands.h"
#include "app/cli/sessions/session_output.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/sessions.h"

namespace nico::cli {
namespace {

using SessionChange = void (*)(Clinic&, const Session&, const Arguments&);

template <SessionChange Change>
void changeSession(const Arguments& arguments, Console& console)
{
    const Id id = *arguments.whole("--session", 1, INT32_MAX);
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    clinic->transact([&] { Change(*clinic, loadSession(*clinic, id), arguments); });
    printSession(*clinic, id, arguments, console);
}

void editEntries(Clinic& clinic, const Session& session, const Arguments& arguments)
{
    annotateSession(clinic, session.id,
                    arguments.has("--bp") ? parseBloodPressure(arguments.text("--bp")) : session.pressure,
                    minutesIn(arguments) ? minutesIn(arguments) : session.minutesSinceCigarette);
}

void markVoid(Clinic& clinic, const Session& session, const Arguments& arguments)
{
    voidSession(clinic, session.id, arguments.text("--reason"));
}

void markExcluded(Clinic& clinic, const Session& session, const Arguments& arguments)
{
    excludeSession(clinic, session.id, arguments.text("--reason"));
}

void markIncluded(Clinic& clinic, const Session& session, const Arguments&)
{
    includeSession(clinic, session.id);
}

void moveToPatient(Clinic& clinic, const Session& session, const Arguments& arguments)
{
    moveSession(clinic, session.id, loadPatientByCode(clinic, arguments.text("--to")).id, arguments.text("--reason"));
}

void closeItsAlerts(Clinic& clinic, const Session& session, const Arguments& arguments)
{
    closeAlerts(clinic, {session.id}, arguments.text("--action"));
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
