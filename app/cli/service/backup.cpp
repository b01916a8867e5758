#include "app/cli/commands.h"
#include "core/clinic/commands/backups.h"
#include "core/clinic/commands/restore.h"

namespace nico::cli {
namespace {

void runBackup(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    if (arguments.has("--out"))
        backUp(*clinic, arguments.text("--out"), console.progress());
    else
        console.print({Paragraph{backUpDaily(*clinic, console.progress())}});
}

void runRestore(const Arguments& arguments, Console& console)
{
    const bool recovers = arguments.has("--recover");
    const QString key = recovers ? console.recoveryKey() : QString();
    Restore restore(arguments.text("FILE"), arguments.text("CLINIC"),
                    recovers ? console.recoveringLogin() : console.login(), key, console.progress());
    console.print({Paragraph{restore.describe()}});
    if (arguments.has("--dry-run"))
        return;
    const bool repeats = restore.bringsAnyoneBack() && !arguments.has("--bring-back");
    const auto clinic = restore.finish(arguments.has("--bring-back"));
    console.print({Paragraph{repeats ? tr("The clinic is restored, and none of those has come back.")
                                     : tr("The clinic is restored.")}});
    console.attend(*clinic);
}

void runUse(const Arguments& arguments, Console& console)
{
    putToUse(*console.openClinic(arguments.text("CLINIC")));
    console.print({Paragraph{tr("This is now the clinic in use.")}});
}

} // namespace

Commands backupCommands()
{
    return {{"backup",
             "Write an encrypted backup",
             {clinicArgument, {"--out", "The file to write (default: today's daily backup)"}},
             runBackup},
            {"restore",
             "Restore a backup into a new or empty folder, as a copy",
             {{"FILE", "The backup", Option::Kind::Required},
              clinicArgument,
              {"--dry-run", "Only check it, and say whom it would bring back", Option::Kind::Flag},
              {"--bring-back", "Do not repeat the erasures, merges and removals since the backup", Option::Kind::Flag},
              {"--recover", "Open it with the recovery key, and set a new password", Option::Kind::Flag}},
             runRestore},
            {"use", "Make a restored copy the clinic in use", {clinicArgument}, runUse}};
}

} // namespace nico::cli
