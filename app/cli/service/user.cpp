#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/users.h"
#include "core/clinic/folder.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/service/administration_content.h"

namespace nico::cli {
namespace {

void runUserList(const Arguments& arguments, Console& console)
{
    const auto users = viewUsers(*console.openClinic(arguments.text("CLINIC")));
    Json json = Json::array();
    for (const User& user : users)
        json.push_back({{"name", user.name}, {"role", nameOf(user.role)}, {"removed", user.removed}});
    arguments.has("--json") ? console.printJson(json) : console.print({userGrid(users)});
}

void runUserAdd(const Arguments& arguments, Console& console)
{
    const Role role = arguments.named<Role>("--role").value_or(Role::Clinician);
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    // Before the password is asked for.
    viewClinic(*clinic).user.requireAdministrator();
    addUser(*clinic, {arguments.text("--name"), console.newPassword()}, role);
}

void runUserRole(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    setRole(*clinic, userNamed(viewUsers(*clinic), arguments.text("--name")), *arguments.named<Role>("--role"));
}

void runUserRemove(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    removeUser(*clinic, userNamed(viewUsers(*clinic), arguments.text("--name")));
}

void runUserPassword(const Arguments& arguments, Console& console)
{
    requireClinic(arguments.text("CLINIC"));
    const Login login = console.login();
    const auto clinic = console.openClinic(arguments.text("CLINIC"), login);
    const User user = userNamed(viewUsers(*clinic), arguments.has("--name") ? arguments.text("--name") : login.user);
    user.id == viewClinic(*clinic).user.id ? changePassword(*clinic, login.password, console.newPassword())
                                           : resetPassword(*clinic, user, console.newPassword());
}

void runRecoveryKey(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const QString key = proposeRecoveryKey(*clinic);
    console.note(tr("Keep both recovery keys until this command says that the new one counts."));
    console.print({Paragraph{key}});
    replaceRecoveryKey(*clinic, key);
    console.note(tr("The new recovery key counts."));
}

} // namespace

Commands userCommands()
{
    const Option name{"--name", "The user's name", Option::Kind::Required};
    return {{"user list", "List the users", {clinicArgument, jsonFlag}, runUserList},
            {"user add",
             "Add a user, whose password comes from a prompt or NICOSCOPE_NEW_PASSWORD",
             {clinicArgument, name, {"--role", "clinician (the default) or administrator"}},
             runUserAdd},
            {"user role",
             "Change a user's role",
             {clinicArgument, name, {"--role", "clinician or administrator", Option::Kind::Required}},
             runUserRole},
            {"user remove", "Remove a user, and change the clinic's key", {clinicArgument, name}, runUserRemove},
            {"user password",
             "Set a password, from a prompt or NICOSCOPE_NEW_PASSWORD",
             {clinicArgument, {"--name", "Whose (default: your own)"}},
             runUserPassword},
            {"recovery-key",
             "Print a new recovery key, which takes the old one's place",
             {clinicArgument},
             runRecoveryKey}};
}

} // namespace nico::cli
