#include "core/clinic/models/clinic_model.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/numeric/parallel.h"
#include "core/store/rows/sessions.h"
#include "core/study/run/runner.h"
#include "core/table/steps/steps.h"

namespace nico {
namespace {

/// Leaves out the predictors and the rows that they cost, so that trying others counts as trying more models.
QByteArray peopleFingerprint(const Cohort& cohort)
{
    return hashOf(toBytes({cohort.sourceName, cohort.roles.target, cohort.flow.front().rows}));
}

} // namespace

std::vector<ClinicModel> clinicModels(Clinic& clinic, const QString& study)
{
    std::vector<ClinicModel> models;
    for (const StoredModel& stored : modelsFor(clinic, study))
        models.push_back(
            {stored.id, stored.added, stored.inUse, ModelCard::fromJson(Json::parse(stored.card.toStdString()))});
    return models;
}

Pipeline storedPipeline(Clinic& clinic, Id model, int part)
{
    const QByteArray bytes = modelPart(clinic, model, part);
    return Pipeline::load(Json::from_cbor(bytes.begin(), bytes.end()));
}

QByteArray packed(const Pipeline& pipeline)
{
    return bytesOf(Json::to_cbor(pipeline.save()));
}

StudyResult runStudyFor(Clinic& clinic, std::shared_ptr<const Cohort> cohort, StudyPlan plan, const Progress& progress)
{
    if (plan.preset->gradesDependence) {
        QByteArrayList trials;
        for (const auto& [learner, balance, pca, protocol] : plan.combinations())
            if (protocol == Protocol::Grouped)
                trials << hashOf(
                    toBytes({learner->id, nameOf(balance), pca, plan.settingsOf(*learner).describe(), plan.seed,
                             plan.folds, nameOf(plan.scheme), plan.removeOutliers, nameOf(plan.selection), plan.tune,
                             cohort->steps, cohort->roles.features, cohort->tableRows}));
        plan.modelsTried = countTrials(clinic, peopleFingerprint(*cohort), trials);
    }
    return runStudy(std::move(cohort), plan, progress);
}

std::vector<Input> clinicInputs(Clinic& clinic)
{
    constexpr int sessionsExamined = 20;
    auto sessions = latestSessions(clinic, sessionsExamined);
    std::erase_if(sessions,
                  [](const Session& session) { return session.isVoid() || session.validSamples() < samplesPerInput; });
    std::vector<Input> inputs;
    for (const Input input : valuesOf<Input>()) {
        const auto hasInput = [&](const Session& session) { return summarise(inputValues(session, input)).count > 0; };
        if (2 * std::ranges::count_if(sessions, hasInput) >= sizeOf(sessions))
            inputs.push_back(input);
    }
    return inputs;
}

QString obstacleToUse(Clinic& clinic, const ModelCard& card)
{
    if (card.simulated && !clinic.isDemo())
        return tr("It learned from simulated data, which never meets real patients.");
    if (!presetNamed(card.study).gradesDependence)
        return {};
    if (!card.qualification)
        return tr("It was not tested on unseen people.");
    if (!card.qualification->qualifies())
        return card.qualification->obstacle;
    if (!std::ranges::all_of(card.classes, [](const QString& name) { return levelNamed(name).has_value(); }))
        return tr("Its classes are not dependence levels.");
    for (const QString& step : card.steps)
        if (kindOfStep(step) != StepKind::Missing && std::ranges::any_of(card.roles.features, [&](const QString& name) {
                return step.contains(name, Qt::CaseInsensitive);
            }))
            return tr("It needs the step “%1”, which a session does not go through.").arg(step);
    if (card.banding && card.banding != clinic.banding())
        return tr("It learned its levels under another FTND banding (%1).").arg(card.banding->describe());
    for (const QString& feature : card.roles.features)
        if (!inputNamed(feature))
            return tr("It needs \"%1\", which a session does not record.").arg(feature);
    return {};
}

void requireUsable(Clinic& clinic, const ModelCard& card)
{
    if (const QString obstacle = obstacleToUse(clinic, card); !obstacle.isEmpty())
        fail(ErrorKind::Denied, tr("This model cannot be put to use. %1").arg(obstacle));
}

Id putToUse(Clinic& clinic, const StudyResult& result, const Evaluation& evaluation, const Progress& progress)
{
    const ModelCard card = ModelCard::of(result, evaluation);
    clinic.requireAdministrator();
    requireUsable(clinic, card);

    // The clinic's own patients must be shown the model that left them out, so each fold's is kept too.
    const Cohort& cohort = *result.cohort;
    std::vector<ModelMember> members;
    if (cohort.clinicBanding) {
        if (cohort.roles.group != u"patient" || cohort.roles.session != u"session")
            fail(ErrorKind::Denied,
                 tr("A model of the clinic's own patients must be grouped by \"patient\" and \"session\"."));
        for (const auto& rows : groupsOf(cohort.data.session)) {
            const int row = rows.front();
            members.push_back({cohort.sessions[cohort.data.session[row]].toLongLong(),
                               cohort.people[cohort.data.person[row]].toLongLong(), result.folds[row]});
        }
    }
    std::map<int, QByteArray> parts{{allRowsPart, {}}};
    for (const ModelMember& member : members)
        parts[member.fold];
    const auto fitPart = [&](int i) {
        auto& [part, bytes] = *std::next(parts.begin(), i);
        const Pipeline pipeline = refitCalibrated(
            result, evaluation, part == allRowsPart ? noFold : part,
            result.plan.preset->gradesDependence ? Calibrate::Confidence : Calibrate::Prevalence, progress.quiet());
        bytes = packed(pipeline);
    };
    parallelFor(sizeOf(parts), fitPart, progress);
    return addModel(clinic, card.study, toBytes(card.toJson()), parts, members);
}

Id importModel(Clinic& clinic, const SavedModel& model)
{
    requireUsable(clinic, model.card);
    if (model.card.banding && model.card.source == clinic.name())
        fail(ErrorKind::Denied,
             tr("This model learned from this clinic's own patients, and the file cannot leave any of them out. "
                "Run the study here and put its model to use instead."));
    return addModel(clinic, model.card.study, toBytes(model.card.toJson()), {{allRowsPart, packed(model.pipeline)}},
                    {});
}

} // namespace nico
