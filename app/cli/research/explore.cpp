#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/text/json_text.h"
#include "ui/reports/research/exploration_content.h"

namespace nico::cli {
namespace {

void runExplore(const Arguments& arguments, Console& console)
{
    const StudySetup setup = setupIn(arguments, console, presetNamed(arguments.text("STUDY")));
    const Exploration found = explore(
        std::make_shared<const Cohort>(buildCohort(openData(setup, console).source, *setup.plan.preset, setup.roles)));
    for (const QString& note : found.cohort->notes)
        console.note(note);
    deliver(
        arguments, console, [&] { return found.toJson(); }, [&](bool) { return explorationReport(found); });
}

} // namespace

Commands exploreCommands()
{
    return {{"explore", "The baseline table, histograms, correlations and PCA variance of a cohort",
             Options{studyArgument, dataArgument} + tableOptions() + outcomeOptions() + predictorOptions() +
                 outputOptions(),
             runExplore}};
}

} // namespace nico::cli
