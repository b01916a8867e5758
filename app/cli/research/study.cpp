#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/models.h"
#include "core/clinic/views/administration.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/parallel.h"
#include "core/records/estimates/clinic_model.h"
#include "core/study/run/study_output.h"
#include "core/study/run/verdict.h"
#include "ui/reports/research/explanation_content.h"
#include "ui/reports/research/study_content.h"

namespace nico::cli {
namespace {

void readPlan(StudyPlan& plan, const Arguments& arguments)
{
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
    plan.folds = arguments.integer("--folds", 2, maxFolds).value_or(plan.folds);
    plan.scheme = arguments.has("--split") ? parseName<Scheme>(arguments.text("--split")) : plan.scheme;
    plan.selection = arguments.has("--select") ? parseName<Selection>(arguments.text("--select")) : plan.selection;
    plan.removeOutliers = arguments.has("--remove-outliers");
    plan.tune = arguments.has("--tune");
    plan.threshold = arguments.share("--threshold").value_or(plan.threshold);
    plan.prevalence = arguments.share("--prevalence");
    plan.codings = arguments.all("--reference") + arguments.all("--per");
    for (const QString& assignment : arguments.list("--set"))
        plan.set(assignment);
}

/// The best evaluation whose model may be written to a file.
const Evaluation& bestToSave(const StudyResult& result)
{
    const auto ranking = result.ranking();
    const auto best = std::ranges::find_if(
        ranking, [&](const Evaluation* one) { return mayLeaveSource(*result.cohort, *one->combination.learner); });
    return best == ranking.end() ? *ranking.front() : **best;
}

/// Runs the setup, and prints and writes what the arguments ask for.
std::vector<StudyRun> runAndDeliver(const StudySetup& setup, const Arguments& arguments, Console& console)
{
    setThreadLimit(arguments.integer("--threads", 1, 1024).value_or(0));
    const OpenData data = openData(setup, console);
    if (arguments.has("--use") && !data.clinic)
        fail(ErrorKind::WrongCall, tr("--use needs a clinic as the data."));
    auto runs = runSetup(setup, data.source, trialCounterOf(data.access()), console.progress());
    const StudyResult& result = runs.front().result;
    const Evaluation& best = *result.ranking().front();
    std::optional<Explanation> explanation;
    if (arguments.has("--explain") || arguments.has("--explain-person"))
        explanation = explain(result, best, {arguments.text("--explain-class"), arguments.text("--explain-person")},
                              console.progress());
    for (const QString& note :
         arguments.has("--json") ? result.cohort->notes + QStringList{verdictOn(runs.front())} : QStringList())
        console.note(note);

    const auto json = [&] {
        Json all = toJson(runs);
        if (explanation)
            all["explanation"] = explanation->toJson();
        return all;
    };
    deliver(
        arguments, console, json,
        [&](bool forExport) {
            Document document = forExport ? studyExport(runs) : studyReport(runs);
            if (explanation)
                document.blocks << explanationBlocks(*explanation);
            return document;
        },
        data.clinic.get());
    if (arguments.has("--predictions"))
        writeFile(arguments.text("--predictions"), predictionsCsv(result));
    if (arguments.has("--save-study"))
        saveStudy(arguments.text("--save-study"), setup, runs);
    if (arguments.has("--save-model")) {
        std::map<QString, QString> about;
        for (const char* key : {"--population", "--outcome", "--command"})
            if (arguments.has(key))
                about[toQt(key + 2)] = arguments.text(key);
        saveModel(arguments.text("--save-model"), result, bestToSave(result), {}, about);
        console.note(tr("Saved the model: %1.").arg(bestToSave(result).combination.label()));
    }
    if (arguments.has("--use")) {
        putToUse(*data.clinic, fitForClinic(viewClinic(*data.clinic), result, best, console.progress()),
                 console.progress());
        console.note(tr("The clinic now uses: %1.").arg(best.combination.label()));
    }
    return runs;
}

void runStudyCommand(const Arguments& arguments, Console& console)
{
    StudySetup setup = setupIn(arguments, console, presetNamed(arguments.text("STUDY")));
    readPlan(setup.plan, arguments);
    runAndDeliver(setup, arguments, console);
}

void runAgain(const Arguments& arguments, Console& console)
{
    const SavedStudy saved = loadStudy(arguments.text("FILE"));
    const auto runs = runAndDeliver(saved.setup, arguments, console);
    if (!saved.isMatchedBy(runs))
        fail(ErrorKind::BadInput, saved.compareWith(runs));
    console.note(saved.compareWith(runs));
}

} // namespace

Commands studyCommands()
{
    const Options planning{
        {"--by", "Score the best model for each value of this column (default: sex), and also run anew for each"},
        {"--models",
         "Any of tree,knn,svm,lda,logistic,forest,boosting,adaboost,naive-bayes,mlp,deep-mlp,resnn,tabnet,session-lda"},
        {"--set", "Settings of your own, as knn.distance=cosine,svm.kernel=linear", Option::Kind::Repeated},
        {"--balance", "Any of none,smote,adasyn,weights"},
        {"--pca", "off, on or off,on"},
        {"--select", "none, lasso or forest"},
        {"--remove-outliers", "Remove training rows beyond 1.5 interquartile ranges", Option::Kind::Flag},
        {"--tune", "Search each model's grid inside the training data", Option::Kind::Flag},
        {"--split", "folds (the default), 80/20 or 70/15/15"},
        {"--folds", "How many (default 5)"},
        {"--threshold", "The probability above which the positive class is predicted (default 0.5)"},
        {"--prevalence", "Of the positive class, for the adjusted accuracy (default: the cohort's)"},
        {"--reference", "The category that odds ratios compare with, as sex=male; can be repeated",
         Option::Kind::Repeated},
        {"--per", "The units that a number's odds ratio is for, as age=10; can be repeated", Option::Kind::Repeated},
        seedOption,
        {"--paper-protocol", "Also oversample first and split by row, as the paper did", Option::Kind::Flag}};
    const Options outputs =
        Options{{"--explain", "Add SHAP values and importances of the best model", Option::Kind::Flag},
                {"--explain-person", "The same, with a close look at this id, or with no ids this row counted from 0"},
                {"--explain-class", "The class to explain (default: the positive one, or the last)"},
                {"--threads", "Use at most so many"},
                {"--save-model", "Write the best model, refitted on all rows"},
                {"--population", "For that model's card: whom it learned from"},
                {"--outcome", "For its card: how the outcome was measured"},
                {"--command", "For its card: how to fit it again"},
                {"--save-study", "Write the settings, seed and fingerprints, for \"rerun\""},
                {"--predictions", "Write the out-of-fold probabilities as CSV"},
                {"--use", "Put the best model to use in the clinic, if it qualifies", Option::Kind::Flag}} +
        outputOptions();
    return {{"study", "Evaluate a paper's models on a table or a clinic",
             Options{studyArgument, dataArgument} + tableOptions() + outcomeOptions() + predictorOptions() + planning +
                 outputs,
             runStudyCommand},
            {"rerun", "Run a saved study again, and fail unless its numbers are the same",
             Options{{"FILE", "From \"study --save-study\"", Option::Kind::Required}} + outputs, runAgain}};
}

} // namespace nico::cli
