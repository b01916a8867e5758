#include "core/clinic/models/outlook_model.h"

#include "core/base/system/files.h"
#include "core/numeric/random.h"
#include "core/store/rows/models.h"
#include "core/base/text/json_text.h"

namespace nico {

std::vector<const Preset*> outlookPresets()
{
    return {&presetNamed(u"quit"_s), &presetNamed(u"copd"_s)};
}

QString obstacleToOutlook(const ModelCard& card)
{
    const auto questions = outlookQuestions();
    for (const QString& feature : card.roles.features)
        if (std::ranges::count(questions, feature, &Question::key) == 0)
            return tr("It needs \"%1\", which the intake does not ask.").arg(feature);
    if (!card.steps.isEmpty())
        return tr("It needs the step “%1”, which an intake does not go through.").arg(card.steps.front());
    if (card.roles.target != presetNamed(card.study).outcome || card.classes != QStringList{u"0"_s, u"1"_s})
        return tr("Its outcome is not the column \"%1\" with 0 for no and 1 for yes.")
            .arg(presetNamed(card.study).outcome);
    if (sizeOf(card.reference) != sizeOf(card.roles.features) ||
        std::ranges::any_of(card.reference,
                            [](const auto& values) { return values.size() < 2 || !std::ranges::is_sorted(values); }))
        return tr("Its file lacks what an explanation needs. Run its study and save it again.");
    if (!(card.aucInterval.low > 0.5))
        return tr("It does not tell people apart clearly better than chance.");
    return {};
}

void requireOutlook(const ModelCard& card)
{
    if (const QString obstacle = obstacleToOutlook(card); !obstacle.isEmpty())
        fail(ErrorKind::Denied, tr("This model cannot be put to use. %1").arg(obstacle));
}

void importKeepingOutlook(Clinic& clinic, const SavedModel& model)
{
    for (const ClinicModel& own : clinicModels(clinic, model.card.study))
        if (own.inUse && obstacleToOutlook(own.card).isEmpty())
            requireOutlook(model.card);
    importModel(clinic, model);
}

OutlookModel::OutlookModel(Clinic& clinic, const Preset& preset) : m_clinic(&clinic)
{
    const auto models = clinicModels(clinic, preset.id);
    if (const auto own = std::ranges::find_if(models, &ClinicModel::inUse); own != models.end()) {
        passedOver = obstacleToOutlook(own->card);
        std::tie(id, card, isStarter) = std::tuple(own->id, own->card, !passedOver.isEmpty());
    }
    if (isStarter) {
        const SavedModel starter = loadModel(u":/models/%1.json"_s.arg(preset.id));
        card = starter.card;
        id = keepShippedModel(clinic, toBytes(card.toJson()), packed(starter.pipeline));
    }
    m_parts.emplace(allRowsPart, storedPipeline(clinic, id, allRowsPart));
    const auto all = outlookQuestions();
    for (const QString& feature : card.roles.features)
        questions.push_back(*std::ranges::find(all, feature, &Question::key));
}

OutlookModel::Inputs OutlookModel::inputsFrom(const Answers& known) const
{
    Inputs inputs;
    const auto& features = m_parts.at(allRowsPart).features;
    for (int f = 0; f < sizeOf(features); ++f) {
        const auto answer = known.find(questions[f].key);
        const bool isAnswered = answer != known.end() && features[f].isCategory() == questions[f].isCategory();
        const float value = !isAnswered ? -1
                            : features[f].isCategory()
                                ? static_cast<float>(indexOf(features[f].categories, answer->second.toStdString()))
                                : answer->second.toFloat();
        inputs.values.push_back(std::clamp(value, card.reference[f].front(), card.reference[f].back()));
        if (value < 0)
            inputs.lacking << questions[f].field.name;
        else if (value != inputs.values.back())
            inputs.clamped << questions[f].field.name;
    }
    return inputs;
}

std::vector<float> OutlookModel::predict(int part, const Matrix& inputs)
{
    if (!m_parts.contains(part))
        m_parts.emplace(part, storedPipeline(*m_clinic, id, part));
    const auto each = indices(inputs.rows());
    const Pipeline& pipeline = m_parts.at(part);
    return pipeline.predict({pipeline.features, pipeline.classes, inputs, std::vector<int>(each.size()), each, each})
        .column(1);
}

Matrix OutlookModel::typicalRows() const
{
    constexpr int rows = 20;
    Matrix typical(rows, sizeOf(card.reference));
    Random random(1);
    auto order = indices(rows);
    for (int f = 0; f < typical.columns(); ++f) {
        random.shuffle(order);
        for (int r = 0; r < rows; ++r)
            typical(order[r], f) = card.reference[f][(2 * r + 1) * (card.reference[f].size() - 1) / (2 * rows)];
    }
    return typical;
}

} // namespace nico
