#include "app/cli/commands.h"

namespace nico::cli {
namespace {

void runRecover(const Arguments& arguments, Console& console)
{
    Clinic::requireIn(arguments.text("CLINIC"));
    QString key = qEnvironmentVariable("NICOSCOPE_RECOVERY_KEY");
    if (key.isEmpty() && !console.isInteractive())
        fail(ErrorKind::Denied, tr("There is no terminal to ask for the recovery key. Set NICOSCOPE_RECOVERY_KEY."));
    if (key.isEmpty())
        key = console.ask(tr("Recovery key:"), true);
    Clinic::recover(arguments.text("CLINIC"), key, console.login(true));
    console.note(tr("The new password is set."));
}

} // namespace

Commands recoverCommands()
{
    return {{"recover", "Set a user's password with the recovery key", {clinicArgument}, runRecover}};
}

} // namespace nico::cli
