#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/system/files.h"
#include "core/records/simulated/example_cohorts.h"

namespace nico::cli {
namespace {

void runExample(const Arguments& arguments, Console& console)
{
    const QByteArray csv = exampleCsv(presetNamed(arguments.text("STUDY")), arguments.seed());
    console.note(simulatedNotice());
    arguments.has("--out") ? writeFile(arguments.text("--out"), csv) : console.print(csv);
}

} // namespace

Commands exampleCommands()
{
    return {{"example",
             "Write a study's simulated example as CSV",
             {studyArgument, {"--out", "The file to write (default: standard output)"}, seedOption},
             runExample}};
}

} // namespace nico::cli
