#include "app/cli/commands.h"
#include "core/study/clinic_model.h"
#include "core/study/clinic_source.h"
#include "core/study/model_file.h"
#include "core/study/runner.h"
#include "core/study/study_output.h"
#include "core/text/files.h"
#include "core/text/json_text.h"
#include "ui/reports/study_content.h"

#include <QFileInfo>

namespace nico::cli {
namespace {

StudyPlan planIn(const Arguments& arguments)
{
    StudyPlan plan = StudyPlan::of(presetNamed(arguments.text("STUDY")));
    const auto replace = [&](const char* option, auto& chosen, const auto& parse) {
        if (arguments.has(option))
            chosen.clear();
        for (const QString& name : arguments.list(option))
            chosen.push_back(parse(name));
    };
    replace("--models", plan.models,
            [](const QString& name) { return std::string(learnerNamed(name.toLower().toStdString()).id); });
    replace("--balance", plan.balances, [](const QString& name) { return parseName<Balance>(name); });
    replace("--pca", plan.pca, [](const QString& name) {
        return Arguments{{{"--pca", {name}}}}.choice("--pca", {u"off"_s, u"on"_s}) == 1;
    });
    plan.paperProtocol = arguments.has("--paper-protocol");
    plan.seed = arguments.seed();
    return plan;
}

/// The best evaluation whose model may be written to a file.
const Evaluation& bestToSave(const StudyResult& result)
{
    const auto ranking = result.ranking();
    const auto best = std::ranges::find_if(
        ranking, [&](const Evaluation* one) { return mayLeaveSource(*result.cohort, *one->combination.learner); });
    return best == ranking.end() ? *ranking.front() : **best;
}

void runStudyCommand(const Arguments& arguments, Console& console)
{
    const StudyPlan plan = planIn(arguments);
    const QString data = arguments.text("DATA");
    const auto clinic = QFileInfo(data).isDir() ? console.openClinic(data) : nullptr;
    if (arguments.has("--use") && !clinic)
        fail(ErrorKind::WrongCall, tr("--use needs a clinic as the data."));
    const Roles roles{arguments.text("--target"),  arguments.text("--positive"), arguments.text("--group"),
                      arguments.text("--session"), arguments.list("--features"), arguments.list("--drop")};
    const auto cohort = std::make_shared<const Cohort>(
        buildCohort(clinic ? clinicSource(*clinic) : fileSource(data), *plan.preset, roles));
    const StudyResult result =
        clinic ? runStudyFor(*clinic, cohort, plan, console.progress()) : runStudy(cohort, plan, console.progress());

    if (arguments.has("--json")) {
        for (const QString& note : cohort->notes + QStringList{result.verdict()})
            console.note(note);
        console.printJson(toJson(result));
    } else {
        console.print(studyReport(result).blocks);
    }
    if (arguments.has("--predictions"))
        writeFile(arguments.text("--predictions"), predictionsCsv(result));
    if (arguments.has("--pdf"))
        console.writePdf(studyReport(result), arguments.text("--pdf"));
    if (arguments.has("--save-model")) {
        saveModel(arguments.text("--save-model"), result, bestToSave(result));
        console.note(tr("Saved the model: %1.").arg(bestToSave(result).combination.label()));
    }
    if (arguments.has("--use")) {
        putToUse(*clinic, result, *result.ranking().front(), console.progress());
        console.note(tr("The clinic now uses: %1.").arg(result.ranking().front()->combination.label()));
    }
}

} // namespace

Commands studyCommands()
{
    return {{"study",
             "Cross-validate a paper's models on a table or a clinic",
             {{"STUDY", "severity", Option::Kind::Required},
              {"DATA", "A table, or a clinic's folder", Option::Kind::Required},
              {"--target", "The outcome's column"},
              {"--group", "The column that tells people apart"},
              {"--session", "The column that tells a person's sessions apart"},
              {"--features", "The predictors, as A,B"},
              {"--drop", "Use every column but these, as A,B"},
              {"--positive", "The positive one of two classes"},
              {"--models", "Such as tree,knn,svm,session-lda"},
              {"--balance", "Any of none,smote,adasyn,weights"},
              {"--pca", "off, on or off,on"},
              seedOption,
              {"--paper-protocol", "Also oversample first and split by row, as the paper did", Option::Kind::Flag},
              {"--pdf", "Write the study's report"},
              {"--save-model", "Write the best model, refitted on all rows"},
              {"--predictions", "Write the out-of-fold probabilities as CSV"},
              {"--use", "Put the best model to use in the clinic, if it qualifies", Option::Kind::Flag},
              jsonFlag},
             runStudyCommand}};
}

} // namespace nico::cli
