#include "app/cli/commands.h"
#include "core/base/text/json_text.h"

#include <QDir>

namespace nico::cli {
namespace {

void runInit(const Arguments& arguments, Console& console)
{
    const QString folder = arguments.text("CLINIC");
    const QString name =
        arguments.has("--name") ? arguments.text("--name") : QDir(QDir(folder).absolutePath()).dirName();
    const QString key = Clinic::create(folder, name, console.login(true)).recoveryKey;
    console.note(
        tr("The clinic is ready. Print its recovery key and lock it away: it is not shown again, and it is the "
           "only way back in if the password is lost."));
    if (arguments.has("--json"))
        console.printJson({{"recovery_key", key}});
    else
        console.print({Paragraph{key}});
}

} // namespace

Commands initCommands()
{
    return {{"init",
             "Create a clinic with its first user, and print the recovery key",
             {clinicArgument, {"--name", "The clinic's name on reports (default: the folder's)"}, jsonFlag},
             runInit}};
}

} // namespace nico::cli
