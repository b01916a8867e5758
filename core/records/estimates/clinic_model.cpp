#include "core/records/estimates/clinic_model.h"

#include "core/base/crypto/secret.h"
#include "core/base/text/json_text.h"
#include "core/numeric/parallel.h"
#include "core/records/estimates/outlook_model.h"
#include "core/study/run/runner.h"
#include "core/study/severity/inputs.h"
#include "core/table/steps/steps.h"

namespace nico {

QByteArray packed(const Pipeline& pipeline)
{
    return bytesOf(Json::to_cbor(pipeline.save()));
}

ModelParts::ModelParts(std::function<QByteArray(int)> readPart, const std::vector<ModelMember>& members)
    : m_readPart(std::move(readPart))
{
    for (const ModelMember& member : members) {
        m_foldOfSession[member.session] = member.fold;
        m_foldsOfPatient[member.patient].insert(member.fold);
    }
}

std::optional<int> ModelParts::unseenBy(Id session, Id patient) const
{
    std::set<int> folds = m_foldsOfPatient.contains(patient) ? m_foldsOfPatient.at(patient) : std::set<int>();
    if (m_foldOfSession.contains(session))
        folds.insert(m_foldOfSession.at(session));
    if (folds.size() > 1)
        return std::nullopt;
    return folds.empty() ? allRowsPart : *folds.begin();
}

const Pipeline& ModelParts::pipeline(int part)
{
    if (!m_unpacked.contains(part)) {
        const QByteArray bytes = m_readPart(part);
        m_unpacked.emplace(part, Pipeline::load(Json::from_cbor(bytes.begin(), bytes.end())));
    }
    return m_unpacked.at(part);
}

QString obstacleToUse(const ClinicInfo& clinic, const ModelCard& card)
{
    if (card.simulated && !clinic.isDemo)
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
    if (card.banding && card.banding != clinic.banding)
        return tr("It learned its levels under another FTND banding (%1).").arg(card.banding->describe());
    for (const QString& feature : card.roles.features)
        if (!inputNamed(feature))
            return tr("It needs \"%1\", which a session does not record.").arg(feature);
    return {};
}

void refuseModel(const QString& obstacle)
{
    if (!obstacle.isEmpty())
        fail(ErrorKind::Denied, tr("This model cannot be put to use. %1").arg(obstacle));
}

FittedModel fitForClinic(const ClinicInfo& clinic, const StudyResult& result, const Evaluation& evaluation,
                         const Progress& progress)
{
    const ModelCard card = ModelCard::of(result, evaluation);
    clinic.user.requireAdministrator();
    refuseModel(obstacleToUse(clinic, card));
    if (!result.plan.preset->gradesDependence)
        refuseModel(obstacleToOutlook(card));

    // The clinic's own patients must be shown the model that left them out, so each fold's is kept too.
    const Cohort& cohort = *result.cohort;
    std::vector<ModelMember> members;
    if (cohort.clinicBanding) {
        if (cohort.roles.group != u"patient" || cohort.roles.session != u"session")
            fail(ErrorKind::Denied,
                 tr("A model of the clinic's own patients must be grouped by \"patient\" and \"session\"."));
        for (const auto& rows : groupsOf(cohort.data.session)) {
            const int row = rows.front();
            members.push_back({.session = cohort.sessions[cohort.data.session[row]].toLongLong(),
                               .patient = cohort.people[cohort.data.person[row]].toLongLong(),
                               .fold = result.folds[row]});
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
    return {card, parts, members};
}

FittedModel importForClinic(const ClinicInfo& clinic, const SavedModel& model)
{
    refuseModel(obstacleToUse(clinic, model.card));
    if (model.card.banding && model.card.source == clinic.name)
        fail(ErrorKind::Denied,
             tr("This model learned from this clinic's own patients, and the file cannot leave any of them out. "
                "Run the study here and put its model to use instead."));
    return {.card = model.card, .parts = {{allRowsPart, packed(model.pipeline)}}};
}

} // namespace nico
