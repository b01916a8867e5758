#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/text/json_text.h"
#include "core/study/models/model_file.h"
#include "core/study/run/study_output.h"
#include "ui/reports/research/study_content.h"

namespace nico::cli {
namespace {

void runValidate(const Arguments& arguments, Console& console)
{
    const double threshold = arguments.share("--threshold").value_or(0.5);
    const SavedModel model = loadModel(arguments.text("MODEL"));
    const StudySetup setup = setupIn(arguments, presetNamed(model.card.study));
    const std::vector<StudyRun> runs{
        {{}, validateModel(model, openData(setup, console).source, setup.roles, threshold, console.progress())}};
    deliver(
        arguments, console, [&] { return toJson(runs); },
        [&](bool forExport) { return forExport ? studyExport(runs) : studyReport(runs); });
}

} // namespace

Commands validateCommands()
{
    return {{"validate", "Score a saved model on another table",
             Options{{"MODEL", "A file from \"study --save-model\"", Option::Kind::Required},
                     dataArgument,
                     {"--threshold", "The probability above which the positive class is predicted (default 0.5)"}} +
                 tableOptions() + outcomeOptions() + outputOptions(),
             runValidate}};
}

} // namespace nico::cli
