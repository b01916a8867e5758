#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/study_data.h"
#include "core/records/care/attempts_by_aid.h"
#include "core/study/trials/example_trial.h"
#include "ui/reports/research/trial_content.h"

#include <QFileInfo>

namespace nico::cli {
namespace {

/// `plan` has the defaults of the example or of a clinic.
TrialPlan trialPlanIn(const Arguments& arguments, TrialPlan plan)
{
    for (const auto& [option, value] : {std::pair("--arm", &plan.arm),
                                        {"--control", &plan.control},
                                        {"--outcome", &plan.outcome},
                                        {"--time", &plan.time},
                                        {"--event", &plan.event},
                                        {"--group", &plan.person},
                                        {"--visit", &plan.visit},
                                        {"--at", &plan.at}})
        if (arguments.has(option))
            *value = arguments.text(option);
    plan.adjust = arguments.list("--adjust");

    plan.lostAreSmoking = !arguments.has("--lost") || arguments.choice("--lost", {u"smoking"_s, u"excluded"_s}) == 0;
    plan.isRandomised &= !arguments.has("--not-randomised");
    return plan;
}

void runTrial(const Arguments& arguments, Console& console)
{
    const StudySetup setup = setupIn(arguments, console, knownPresets().front());
    OpenData data;
    TrialPlan defaults;
    if (setup.data == exampleData) {
        data.source = exampleTrial();
        defaults = examplePlan();
    } else if (QFileInfo(setup.data).isDir()) {
        data.clinic = console.openClinic(setup.data);
        data.source = viewAttemptsByAid(
            *data.clinic, arguments.integer("--weeks", 1, 52).value_or(followUpWeeks.front()), console.progress());
        defaults = planByAid(data.source);
    } else {
        data.source = loadSource(setup, nullptr);
    }
    if (arguments.has("--weeks") && !data.clinic)
        fail(ErrorKind::WrongCall, tr("--weeks needs a clinic as the data. In a file, choose the visit with --at."));
    const TrialResult trial =
        analyseTrial(data.source, setup.steps, trialPlanIn(arguments, defaults), console.progress());
    if (trial.simulated && !data.clinic)
        console.note(simulatedNotice());
    for (const QString& note : arguments.has("--json") ? trial.notes + QStringList{verdictOn(trial)} : QStringList())
        console.note(note);
    deliver(
        arguments, console, [&] { return trial.toJson(); }, [&](bool) { return trialReport(trial); },
        data.clinic.get());
}

} // namespace

Commands trialCommands()
{
    return {{"trial", "Compare the arms of a cessation trial, or a clinic's aids",
             Options{dataArgument,
                     {"--arm", "The column of the treatment"},
                     {"--control", "Its value in the control arm"},
                     {"--outcome", "The column of abstinence, or COL=VALUE for the value that means it"},
                     {"--time", "The column of the time to relapse or to censoring"},
                     {"--event", "The column that tells those apart, or COL=VALUE for the value that means relapse"},
                     {"--adjust", "Baseline covariates, as A,B"},
                     {"--lost", "smoking (the default) or excluded, for the main figures"},
                     {"--group", "Where a row is a visit: the column that tells people apart"},
                     {"--visit", "The column that tells their visits apart"},
                     {"--at", "The visit whose outcome counts (default: the last)"},
                     {"--weeks", "Of a clinic: the follow-up at 4 (the default), 12, 26 or 52 weeks"},
                     {"--not-randomised", "Say so in the report", Option::Kind::Flag}} +
                 tableOptions() + outputOptions(),
             runTrial}};
}

} // namespace nico::cli
