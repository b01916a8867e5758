#include "core/clinic/views/today.h"
#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/contacts.h"
#include "ui/reports/patients/worklist_content.h"

namespace nico::cli {
namespace {

void runToday(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));

    const auto items = viewToday(*clinic).items;
    Json json = Json::array();
    for (const WorklistItem& item : items)
        json.push_back({{"kind", nameOf(item.kind)},
                        {"id", item.code},
                        {"name", item.name},
                        {"born", item.born.toString(Qt::ISODate)},
                        {"what", item.what},
                        {"phone", orNullText(item.phone)},
                        {"calls", item.calls}});
    if (arguments.has("--json"))
        return console.printJson(json);
    Blocks blocks;
    for (const WorklistItem::Kind kind : valuesOf<WorklistItem::Kind>()) {
        const Grid grid = worklistGrid(itemsOfKind(items, kind), kind);
        blocks << Heading{titleOf(kind)} << (grid.rows.empty() ? Block(Paragraph{whenNoneOf(kind)}) : grid);
    }
    console.print(blocks);
}

void runAppointment(const Arguments& arguments, Console& console)
{
    if (arguments.has("--at") == arguments.has("--cancel"))
        fail(ErrorKind::WrongCall, tr("Give either --at or --cancel."));
    const OpenPatient open(arguments, console);
    if (arguments.has("--at"))
        bookAppointment(*open.clinic, open.patient, parseMoment(arguments.text("--at")));
    else if (const PatientRecord record = open.chart().record; record.bookedAppointment())
        closeAppointment(*open.clinic, *record.bookedAppointment());
}

void runCall(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console);
    logCall(*clinic, {.patient = patient,
                      .made = now(),
                      .result = *arguments.named<Call::Result>("--result"),
                      .note = arguments.text("--note")});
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
