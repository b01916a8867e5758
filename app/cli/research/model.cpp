#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/models.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/research/model_content.h"

namespace nico::cli {
namespace {

void runModels(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    if (arguments.has("MODEL")) {
        const FittedModel model = importForClinic(viewClinic(*clinic), loadModel(arguments.text("MODEL")));
        putToUse(*clinic, model, console.progress());
        if (const QString caution = cautionOn(model.card); !caution.isEmpty() && !console.isInteractive())
            console.note(caution);
    }
    const auto studies = viewModels(*clinic);
    if (!arguments.has("--json"))
        return console.print(clinicModelBlocks(studies));
    Json json = Json::array();
    for (const StudyModels& study : studies)
        for (const ClinicModel& model : study.models)
            json.push_back({{"id", model.id}, {"in_use", model.inUse}, {"card", model.card.toJson()}});
    console.printJson(json);
}

} // namespace

Commands modelCommands()
{
    return {{"model list", "Show the clinic's models with their evidence", {clinicArgument, jsonFlag}, runModels},
            {"model import",
             "Make a saved model the clinic's own for its study",
             {clinicArgument, {"MODEL", "A file from \"study --save-model\"", Option::Kind::Required}, jsonFlag},
             runModels}};
}

} // namespace nico::cli
