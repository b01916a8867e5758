#include "app/cli/commands.h"
#include "core/clinic/commands/findings.h"
#include "core/clinic/views/administration.h"

namespace nico::cli {
namespace {

void runCheck(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const QStringList problems = checkClinic(*clinic, console.progress());
    if (const auto offer = offerToAcceptFindings(*clinic, problems)) {
        if (!console.accepts(*offer))
            fail(ErrorKind::Storage, tr("The check has not passed."));
        acceptFindings(*clinic);
        return console.print({Paragraph{problems.join(u'\n')}, Paragraph{tr("That is noted in the audit trail.")}});
    }
    if (!problems.isEmpty())
        fail(ErrorKind::Storage, problems.join(u'\n'));
    console.print({Paragraph{tr("The database and its audit trail are whole.")}});
}

} // namespace

Commands checkCommands()
{
    return {{"check", "Check the database and its audit trail", {clinicArgument}, runCheck}};
}

} // namespace nico::cli
