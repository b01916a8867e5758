#include "app/cli/commands.h"
#include "core/clinic/views/administration.h"

namespace nico::cli {
namespace {

void runCheck(const Arguments& arguments, Console& console)
{
    const QStringList problems = checkClinic(*console.openClinic(arguments.text("CLINIC")), console.progress());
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
