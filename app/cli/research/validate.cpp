#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/text/json_text.h"
#include "core/study/models/model_use.h"
#include "core/study/run/study_output.h"
#include "ui/reports/research/study_content.h"

namespace nico::cli {
namespace {

void runValidate(const Arguments& arguments, Console& console)
{
    const auto threshold = arguments.share("--threshold");
    const SavedModel model = loadModel(arguments.text("MODEL"));
    const StudySetup setup = setupIn(arguments, console, presetNamed(model.card.study));
    const std::vector<StudyRun> runs{
        validateModel(model, openData(setup, console).source, setup, threshold, console.progress())};
    for (const QString& note : arguments.has("--json") ? runs.front().result.cohort->notes : QStringList())
        console.note(note);
    deliver(
        arguments, console, [&] { return toJson(runs); },
        [&](bool forExport) { return forExport ? studyExport(runs) : studyReport(runs); });
}

} // namespace

Commands validateCommands()
{
    return {
        {"validate", "Score a saved model on another table",
         Options{{"MODEL", "A file from \"study --save-model\"", Option::Kind::Required},
                 dataArgument,
                 {"--threshold", "The probability above which the positive class is predicted (default: the model's)"},
                 {"--by", "Also score it for each value of this column (default: sex)"}} +
             tableOptions() + outcomeOptions() + outputOptions(),
         runValidate}};
}

} // namespace nico::cli
