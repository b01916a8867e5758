#include "app/cli/commands.h"
#include "core/clinic/folder.h"

namespace nico::cli {
namespace {

void runRecover(const Arguments& arguments, Console& console)
{
    requireClinic(arguments.text("CLINIC"));
    const QString key = console.recoveryKey();
    console.attend(*Clinic::recover(arguments.text("CLINIC"), key, console.recoveringLogin()));
    console.note(tr("The new password is set."));
}

} // namespace

Commands recoverCommands()
{
    return {{"recover", "Set a user's password with the recovery key", {clinicArgument}, runRecover}};
}

} // namespace nico::cli
