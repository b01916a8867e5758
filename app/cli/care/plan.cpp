#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/plans.h"
#include "core/study/diaries/forecast_output.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/plan_content.h"

namespace nico::cli {
namespace {

constexpr Option handoutOption{"--handout", "Write the patient's handout to this PDF"};

/// Makes the change, and then shows the plan.
void withPlan(const Arguments& arguments, Console& console, const std::function<void(Clinic&, Id)>& change)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const Id patient = loadPatientByCode(*clinic, arguments.text("--patient")).id;
    change(*clinic, patient);
    const Tracking tracking = Tracking::load(*clinic, patient);
    arguments.has("--json") ? console.printJson(toJson(tracking)) : console.print(planBlocks(tracking));
    if (arguments.has("--handout")) {
        console.startGraphics();
        writePdf(handout(*clinic, patient), arguments.text("--handout"));
    }
}

void runPlanSet(const Arguments& arguments, Console& console)
{
    Plan plan{.kind = arguments.has("--kind") ? parseName<PlanKind>(arguments.text("--kind")) : PlanKind::QuitDate,
              .quitDate = parseDate(arguments.text("--quit-date")),
              .share = arguments.share("--share").value_or(usualShare),
              .startLevel = arguments.whole("--start-level", 1, maxPerDay).value_or(0)};
    if (arguments.has("--share") && plan.kind != PlanKind::FixedShare)
        fail(ErrorKind::WrongCall, tr("--share goes with --kind fixed-share."));
    withPlan(arguments, console, [&](Clinic& clinic, Id patient) {
        plan.patient = patient;
        startPlan(clinic, plan);
    });
}

void runPlanIssue(const Arguments& arguments, Console& console)
{
    withPlan(arguments, console, issueWeek);
}

void runPlanShow(const Arguments& arguments, Console& console)
{
    withPlan(arguments, console, [](Clinic& clinic, Id patient) { clinic.audit("patient.view", patient, patient); });
}

void runPlanEnd(const Arguments& arguments, Console& console)
{
    withPlan(arguments, console, [&](Clinic& clinic, Id patient) {
        endPlan(clinic, Tracking::load(clinic, patient).requirePlan(), arguments.text("--reason"));
    });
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
