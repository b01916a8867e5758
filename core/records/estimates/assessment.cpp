#include "core/records/estimates/assessment.h"

#include "core/base/text/text.h"
#include "core/numeric/evaluate/shapley.h"
#include "core/numeric/parallel.h"
#include "core/records/estimates/training_sessions.h"

#include <nlohmann/json.hpp>

namespace nico {
namespace {

/// The session's samples that have all of the model's inputs; the names of those that it lacks go to `lacking`.
Matrix completeRows(const Session& session, const QStringList& features, QStringList& lacking)
{
    Matrix x(session.validSamples(), sizeOf(features));
    for (int f = 0; f < x.columns(); ++f) {
        const Input input = inputNamed(features[f]).value();
        const auto values = inputValues(session, input);
        if (summarise(values).count == 0)
            lacking << (input == Input::Systolic || input == Input::Diastolic ? tr("Blood pressure") : labelOf(input));
        for (int r = 0; r < x.rows(); ++r)
            x(r, f) = static_cast<float>(values[r]);
    }
    lacking.removeDuplicates();
    return x.pickRows(indicesWhere(x.rows(), [&](int r) { return summarise(x.row(r)).count == x.columns(); }));
}

LevelProbabilities applyModel(const Pipeline& pipeline, const Matrix& x)
{
    const std::vector<int> zeros(x.rows());
    const Matrix byRow = pipeline.predict({pipeline.features, pipeline.classes, x, zeros, zeros, zeros});
    LevelProbabilities probabilities;
    for (int k = 0; k < byRow.columns(); ++k)
        probabilities[levelNamed(toQt(pipeline.classes[k])).value()] = summarise(byRow.column(k)).mean;
    return probabilities;
}

/// Fills in the estimate, or returns why there is none.
QString addEstimateTo(Assessment& assessment, const ClinicInfo& clinic, SeverityModel& severity)
{
    const ClinicModel& model = severity.model;
    const Session& session = assessment.session;
    if (const QString obstacle = obstacleToUse(clinic, model.card); !obstacle.isEmpty())
        return tr("The clinic's model is not applied. %1").arg(obstacle);
    if (QString unfit = unfitForModels(session, assessment.patient); !unfit.isEmpty())
        return unfit;
    const auto isNonSmokerLevel = [](const QString& name) { return levelNamed(name) == Level::NonSmoker; };
    if (assessment.knownLevel == Level::NonSmoker && std::ranges::none_of(model.card.classes, isNonSmokerLevel))
        return tr("The patient does not smoke, and the model knows smokers only.");
    QStringList lacking;
    const Matrix rows = completeRows(session, model.card.roles.features, lacking);
    if (!lacking.isEmpty())
        return tr("The model needs what this session lacks: %1.").arg(lacking.join(u", "));
    if (rows.rows() < samplesPerInput)
        return tr("Too few samples have all of the model's inputs at once.");
    const auto part = severity.parts.unseenBy(session.id, session.patient);
    if (!part)
        return tr("The model learned from this session under another patient. Train it again under Research.");

    const auto stored = severity.stored.find({session.id, session.revision});
    assessment.estimate = {.probabilities = stored != severity.stored.end()
                                                ? stored->second
                                                : applyModel(severity.parts.pipeline(*part), rows),
                           .card = model.card,
                           .model = model.id,
                           .part = *part};
    return {};
}

} // namespace

Assessment assess(const PatientRecord& record, const Session& session, const ClinicInfo& clinic, SeverityModel* model)
{
    Assessment result{.session = session,
                      .patient = record.patient,
                      .alerts = record.alertsOf({.session = session.id}),
                      .banding = clinic.banding,
                      .knownLevel = knownLevel(record.patient, record.ftnds, session.started, clinic.banding),
                      .clinicHasModel = model != nullptr};
    if (const Ftnd* test = ftndNear(record.patient, record.ftnds, session.started))
        result.ftnd = *test;
    if (model)
        result.noEstimate = addEstimateTo(result, clinic, *model);
    return result;
}

std::vector<Factor> explainEstimate(const Assessment& assessment, ModelParts& parts)
{
    const auto& estimate = assessment.estimate;
    if (!estimate || sizeOf(estimate->card.reference) != sizeOf(estimate->card.roles.features) ||
        std::ranges::any_of(estimate->card.reference, &std::vector<float>::empty))
        return {};
    const QStringList& features = estimate->card.roles.features;
    QStringList lacking;
    const Matrix rows = completeRows(assessment.session, features, lacking);
    Matrix typical(1, rows.columns());
    std::vector<float> means(rows.columns());
    for (int f = 0; f < rows.columns(); ++f) {
        typical(0, f) = estimate->card.reference[f][estimate->card.reference[f].size() / 2];
        means[f] = static_cast<float>(summarise(rows.column(f)).mean);
    }

    // The session is moved to other means, and keeps its ups and downs.
    const Pipeline& pipeline = parts.pipeline(estimate->part);
    const Predictor atMeans = [&](const Matrix& others) {
        std::vector<float> probabilities(others.rows());
        parallelFor(others.rows(), [&](int o) {
            Matrix moved = rows;
            for (int r = 0; r < rows.rows(); ++r)
                for (int f = 0; f < rows.columns(); ++f)
                    moved(r, f) += others(o, f) - means[f];
            probabilities[o] = static_cast<float>(applyModel(pipeline, moved)[estimate->level()].value_or(0));
        });
        return probabilities;
    };
    constexpr int shapOrders = 4;
    const auto changes = shapleyValues(atMeans, means, typical, shapOrders, 1);
    std::vector<Factor> factors(changes.size());
    for (int f = 0; f < sizeOf(factors); ++f)
        factors[f] = {features[f], labelOf(inputNamed(features[f]).value()),
                      formatNumber(means[f], means[f] < 30 ? 1 : 0), changes[f]};
    putLargestFirst(factors);
    return factors;
}

} // namespace nico
