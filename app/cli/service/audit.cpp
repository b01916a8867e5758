#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/patient_list.h"
#include "ui/reports/service/administration_content.h"

namespace nico::cli {
namespace {

void runAudit(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    AuditFilter filter{.limit = arguments.integer("--last", 1, INT32_MAX).value_or(-1)};
    if (arguments.has("--patient"))
        filter.patient = requirePatient(*clinic, arguments.text("--patient"));
    if (arguments.has("--user"))
        filter.user = userNamed(viewUsers(*clinic), arguments.text("--user")).id;
    const auto lines = viewAuditTrail(*clinic, filter);
    if (!arguments.has("--json"))
        return console.print({auditGrid(lines)});
    Json json = Json::array();
    for (const AuditLine& line : lines)
        json.push_back({{"entry", line.id},
                        {"time", line.logged.toString(Qt::ISODate)},
                        {"user", line.user},
                        {"action", line.action},
                        {"patient", orNullText(line.patient)},
                        {"erased", line.isErased},
                        {"other_user", orNullText(line.otherUser)}});
    console.printJson(json);
}

} // namespace

Commands auditCommands()
{
    return {{"audit",
             "Print who viewed, changed or exported what, newest first",
             {clinicArgument,
              {"--patient", "Only this patient's entries"},
              {"--user", "Only this user's"},
              {"--last", "Only so many"},
              jsonFlag},
             runAudit}};
}

} // namespace nico::cli
