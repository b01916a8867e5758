#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/records/care/worklist.h"
#include "core/store/rows/contacts.h"
#include "ui/reports/patients/worklist_content.h"

namespace nico::cli {
namespace {

void runToday(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    clinic->audit("patient.list");
    const auto errands = errandsForToday(*clinic);
    Json json = Json::array();
    for (const Errand& errand : errands)
        json.push_back({{"kind", nameOf(errand.kind)},
                        {"id", errand.code},
                        {"name", errand.name},
                        {"what", errand.what},
                        {"phone", orNullText(errand.phone)},
                        {"calls", errand.calls}});
    if (arguments.has("--json"))
        return console.printJson(json);
    Blocks blocks;
    for (const Errand::Kind kind : valuesOf<Errand::Kind>()) {
        const Grid grid = errandGrid(errandsOfKind(errands, kind), kind);
        blocks << Heading{titleOf(kind)} << (grid.rows.empty() ? Block(Paragraph{whenNoneOf(kind)}) : grid);
    }
    console.print(blocks);
}

void runAppointment(const Arguments& arguments, Console& console)
{
    if (arguments.has("--at") == arguments.has("--cancel"))
        fail(ErrorKind::WrongCall, tr("Give either --at or --cancel."));
    const auto [clinic, patient] = OpenPatient(arguments, console);
    arguments.has("--at") ? bookAppointment(*clinic, patient.id, parseMoment(arguments.text("--at")))
                          : closeAppointment(*clinic, patient.id);
}

void runCall(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console);
    logCall(*clinic, {patient.id, now(), *arguments.named<Call::Result>("--result"), arguments.text("--note")});
}

} // namespace

Commands todayCommands()
{
    return {{"today",
             "List alerts, appointments, follow-ups due and patients off their plan",
             {clinicArgument, jsonFlag},
             runToday},
            {"appointment",
             "Book, move or cancel a patient's appointment",
             {clinicArgument,
              patientOption,
              {"--at", "As \"2024-01-31 09:30\""},
              {"--cancel", "Take it off the list", Option::Kind::Flag}},
             runAppointment},
            {"call",
             "Log an attempt to phone a patient",
             {clinicArgument,
              patientOption,
              {"--result", "no-answer, left-message, reached or wrong-number", Option::Kind::Required},
              {"--note", "In words"}},
             runCall}};
}

} // namespace nico::cli
