#include "app/cli/care/plan_output.h"
#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/attempts.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/plan_content.h"

namespace nico::cli {
namespace {

constexpr Option handoutOption{"--handout", "Write the patient's handout to this PDF"};

void printPlan(const OpenPatient& open, const Arguments& arguments, Console& console)
{
    const PatientRecord record = open.chart().record;
    arguments.has("--json") ? console.printJson(toJson(record.tracking)) : console.print(planBlocks(record));
    if (arguments.has("--handout")) {
        console.startGraphics();
        writePdf(handout(viewHandout(*open.clinic, open.patient)), arguments.text("--handout"));
    }
}

void runPlanSet(const Arguments& arguments, Console& console)
{
    Plan plan{.kind = arguments.has("--kind") ? parseName<PlanKind>(arguments.text("--kind")) : PlanKind::QuitDate,
              .quitDate = parseDate(arguments.text("--quit-date")),
              .share = arguments.share("--share").value_or(usualShare),
              .startLevel = arguments.integer("--start-level", 1, maxPerDay).value_or(0)};
    if (arguments.has("--share") && plan.kind != PlanKind::FixedShare)
        fail(ErrorKind::WrongCall, tr("--share goes with --kind fixed-share."));
    const OpenPatient open(arguments, console);
    plan.patient = open.patient;
    startPlan(*open.clinic, plan);
    printPlan(open, arguments, console);
}

void runPlanIssue(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    issueWeek(*open.clinic, open.patient);
    printPlan(open, arguments, console);
}

void runPlanShow(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    if (arguments.has("--handout"))
        if (const auto offer = open.chart().record.tracking.offerOfNextWeek(); offer && console.accepts(*offer))
            issueWeek(*open.clinic, open.patient);
    printPlan(open, arguments, console);
}

void runPlanEnd(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    endPlan(*open.clinic, open.chart().record.tracking.requirePlan(), arguments.text("--reason"));
    printPlan(open, arguments, console);
}

} // namespace

Commands planCommands()
{
    return {{"plan set",
             "Make or change a patient's plan, and issue its first week",
             {clinicArgument,
              patientOption,
              {"--quit-date", "From this day the goal is zero", Option::Kind::Required},
              {"--kind", "quit-date (default), fixed-share or learned-rate"},
              {"--share", "The share to keep each week (default 0.8)"},
              {"--start-level", "No limit is above this (default: from the diary)"},
              handoutOption,
              jsonFlag},
             runPlanSet},
            {"plan issue",
             "Issue the seven days from tomorrow",
             {clinicArgument, patientOption, handoutOption, jsonFlag},
             runPlanIssue},
            {"plan show",
             "Print the plan, and how the patient is doing",
             {clinicArgument, patientOption, handoutOption, jsonFlag},
             runPlanShow},
            {"plan end",
             "End the plan",
             {clinicArgument, patientOption, {"--reason", "Why", Option::Kind::Required}, jsonFlag},
             runPlanEnd}};
}

} // namespace nico::cli
