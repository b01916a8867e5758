#include "core/study/run/setup.h"

#include "core/base/crypto/secret.h"
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/study/run/runner.h"
#include "core/study/run/study_output.h"
#include "core/table/steps/steps.h"
#include "core/table/tokenizer.h"

#include <QDir>

namespace nico {
namespace {

constexpr FileFormat studyFormat{"nicoscope-study", 2};

QString resultFingerprint(const std::vector<StudyRun>& runs)
{
    QByteArray hash;
    for (const StudyRun& run : runs)
        for (const Evaluation& evaluation : run.result.evaluations)
            hash = hashOf(hash + bytesOf(evaluation.rows.probabilities.values()));
    return QString::fromLatin1(hash.toHex().left(16));
}

QByteArrayList trialFingerprints(const StudyPlan& plan)
{
    QByteArrayList trials;
    for (const auto& [learner, balance, pca, protocol] : plan.combinations())
        if (protocol == Protocol::Grouped)
            trials << hashOf(
                toBytes({learner->id, nameOf(balance), pca, plan.settingsOf(*learner).describe(), plan.seed, plan.folds,
                         nameOf(plan.scheme), plan.removeOutliers, nameOf(plan.selection), plan.tune}));
    return trials;
}

Json planJson(const StudyPlan& plan)
{
    std::vector<std::string_view> balances(plan.balances.size());
    std::ranges::transform(plan.balances, balances.begin(), nameOf<Balance>);
    return {{"study", plan.preset->id},
            {"models", plan.models},
            {"balance", balances},
            {"pca", plan.pca},
            {"paper_protocol", plan.paperProtocol},
            {"folds", plan.folds},
            {"seed", plan.seed},
            {"split", nameOf(plan.scheme)},
            {"remove_outliers", plan.removeOutliers},
            {"select", nameOf(plan.selection)},
            {"tune", plan.tune},
            {"set", plan.assignments()},
            {"threshold", plan.threshold},
            {"codings", plan.codings},
            {"prevalence", plan.prevalence}};
}

StudyPlan planFrom(const Json& json)
{
    StudyPlan plan{.preset = &presetNamed(json.at("study").get<QString>()),
                   .models = json.at("models"),
                   .pca = json.at("pca"),
                   .paperProtocol = json.at("paper_protocol"),
                   .folds = std::clamp(json.at("folds").get<int>(), 2, maxFolds),
                   .seed = json.at("seed"),
                   .scheme = parseName<Scheme>(json.at("split").get<QString>()),
                   .removeOutliers = json.at("remove_outliers"),
                   .selection = parseName<Selection>(json.at("select").get<QString>()),
                   .tune = json.at("tune"),
                   .threshold = json.at("threshold"),
                   .codings = json.value("codings", Json::array()).get<QStringList>()};
    for (const QString& name : json.at("balance").get<QStringList>())
        plan.balances.push_back(parseName<Balance>(name));
    for (const QString& assignment : json.at("set").get<QStringList>())
        plan.set(assignment);
    if (!json.at("prevalence").is_null())
        plan.prevalence = json.at("prevalence").get<double>();
    return plan;
}

/// Sentences were made in the user's language, and a file must not depend on that.
Json scoresWithoutProse(const std::vector<StudyRun>& runs)
{
    const CLocaleScope forFiles;
    Json scores = toJson(runs);
    const auto strip = [](Json& run) {
        for (const char* prose : {"notes", "flow"})
            run.erase(prose);
    };
    strip(scores);
    if (scores.contains("subgroups"))
        std::ranges::for_each(scores["subgroups"], strip);
    return scores;
}

/// Version 1 chose other default predictors and another positive class, which its scores record.
Roles rolesIn(const Json& study)
{
    Roles roles = Roles::fromJson(study.at("roles"));
    if (study.at("version") == 1) {
        roles.features = study.at("scores").at("features").get<QStringList>();
        roles.positive = study.at("scores").at("positive").get<QString>();
    }
    return roles;
}

} // namespace

std::vector<StudyRun> runSetup(const StudySetup& setup, const Source& source, const TrialCounter& countTrials,
                               const Progress& progress)
{
    const Preset& preset = *setup.plan.preset;
    Cohort everyone = buildCohort(source, preset, setup.roles);
    std::vector<std::pair<QString, Cohort>> subgroups;
    // A mistake in these should not wait for the end of the run.
    codingsOf(everyone.data, setup.plan.codings);
    setSubgroups(everyone, source.table, setup.by);
    const Column by = setup.by.isEmpty() ? Column() : everyone.subgroups;
    for (const QString& value : by.labels) {
        const QString condition = quoted(by.name) + u" = "_s + quoted(value);
        Roles roles = everyone.roles;
        roles.positive = everyone.positive < 0 ? QString() : everyone.className(everyone.positive);
        roles.drop << by.name;
        // The predictors were checked on everyone, where the check is surest.
        roles.allowLeaks = true;
        try {
            Cohort cohort = buildCohort(source.after({u"filter "_s + condition}), preset, roles);
            if (std::ranges::min(cohort.peopleByClass()) < setup.plan.folds)
                fail(ErrorKind::BadInput, tr("A class has fewer people than there are folds."));
            subgroups.emplace_back(condition, std::move(cohort));
        } catch (const Error& error) {
            everyone.notes << tr("The subgroup %1 was not run. %2").arg(condition, messageOf(error));
        }
    }
    subgroups.emplace(subgroups.begin(), QString(), std::move(everyone));

    std::vector<StudyRun> runs;
    for (auto& [name, cohort] : subgroups) {
        const Progress part =
            progress.part(1.0 * sizeOf(runs) / sizeOf(subgroups), (sizeOf(runs) + 1.0) / sizeOf(subgroups));
        const auto shared = std::make_shared<const Cohort>(std::move(cohort));
        StudyPlan plan = setup.plan;
        plan.codings = codingsThatFit(shared->data, plan.codings);
        // Practice on a simulated file costs a real clinic nothing.
        if (countTrials && preset.gradesDependence && (source.isClinic() || !source.simulated))
            plan.modelsTried = countTrials(shared->fingerprint().toLatin1(), trialFingerprints(plan));
        StudyRun run{name, runStudy(shared, plan, part)};
        run.findings = findingsOf(run.result, progress.quiet());
        runs.push_back(std::move(run));
    }
    return runs;
}

bool SavedStudy::isMatchedBy(const std::vector<StudyRun>& runs) const
{
    return runs.front().result.cohort->fingerprint() == dataFingerprint &&
           nico::resultFingerprint(runs) == resultFingerprint;
}

QString SavedStudy::compareWith(const std::vector<StudyRun>& runs) const
{
    if (runs.front().result.cohort->fingerprint() != dataFingerprint)
        return tr("The data have changed since the study was saved, so these are new numbers.");
    return isMatchedBy(runs)
               ? tr("The data are the same as when the study was saved, and so is every prediction.")
               : tr("The data are the same as when the study was saved, but the predictions differ. Other settings, "
                    "another version or another kind of processor can cause that.");
}

void saveStudy(const QString& path, const StudySetup& setup, const std::vector<StudyRun>& runs)
{
    // Relative, so that a study and its data can move together.
    const QString data =
        setup.data == exampleData
            ? exampleData
            : u"./"_s + QFileInfo(path).absoluteDir().relativeFilePath(QFileInfo(setup.data).absoluteFilePath());

    writeVersionedFile(path, studyFormat,
                       {{"data", data},
                        {"reading", setup.reading.toJson()},
                        {"steps", withFilesMoved(setup.steps, QDir::current(), QFileInfo(path).absoluteDir())},
                        {"roles", setup.roles.toJson()},
                        {"by", orNullText(setup.by)},
                        {"plan", planJson(setup.plan)},
                        {"data_fingerprint", runs.front().result.cohort->fingerprint()},
                        {"result_fingerprint", resultFingerprint(runs)},
                        {"scores", scoresWithoutProse(runs)}});
}

SavedStudy loadStudy(const QString& path)
try {
    const Json json = readVersionedFile(path, studyFormat);
    const QDir folder = QFileInfo(path).absoluteDir();
    const auto data = json.at("data").get<QString>();
    // Version 1 has only the sheet.
    const ReadOptions reading = json.contains("reading") ? ReadOptions::fromJson(json.at("reading"))
                                                         : ReadOptions{json.at("sheet").get<QString>()};
    return {{data == exampleData ? data : QDir::cleanPath(folder.filePath(data)), reading,
             withFilesMoved(json.at("steps").get<QStringList>(), folder, std::nullopt), rolesIn(json),
             json.at("by").get<QString>(), planFrom(json.at("plan"))},
            json.at("data_fingerprint").get<QString>(),
            json.at("result_fingerprint").get<QString>()};
} catch (const Json::exception& error) {
    fail(ErrorKind::BadInput, tr("The saved study %1 is damaged: %2").arg(path, messageOf(error)));
}

} // namespace nico
