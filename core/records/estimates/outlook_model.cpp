#include "core/records/estimates/outlook_model.h"

#include "core/base/text/text.h"
#include "core/numeric/random.h"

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
    if (!(card.auc.interval.low > 0.5))
        return tr("It does not tell people apart clearly better than chance.");
    return {};
}

const FittedModel& starterModel(const Preset& preset)
{
    const auto read = [](const QString& study) {
        const SavedModel saved = loadModel(u":/models/%1.json"_s.arg(study));
        return FittedModel{.card = saved.card, .parts = {{allRowsPart, packed(saved.pipeline)}}};
    };
    static const FittedModel quit = read(u"quit"_s), copd = read(u"copd"_s);
    return preset.id == u"copd" ? copd : quit;
}

OutlookModel::OutlookModel(Id stored, ModelCard described, ModelParts fitted)
    : id(stored), card(std::move(described)), parts(std::move(fitted))
{
    const auto all = outlookQuestions();
    for (const QString& feature : card.roles.features)
        questions.push_back(*std::ranges::find(all, feature, &Question::key));
}

OutlookModel OutlookModel::starter(const Preset& preset, const QString& passedOver)
{
    const FittedModel& fitted = starterModel(preset);
    OutlookModel model(0, fitted.card, {[&fitted](int part) { return fitted.parts.at(part); }, {}});
    model.passedOver = passedOver;
    return model;
}

OutlookModel::Inputs OutlookModel::inputsFrom(const Answers& known)
{
    constexpr float unknown = -1;
    Inputs inputs;
    const auto& features = parts.pipeline(allRowsPart).features;
    for (int f = 0; f < sizeOf(features); ++f) {
        const auto answer = known.find(questions[f].key);
        float value = unknown;
        if (answer != known.end() && features[f].isCategory() == questions[f].isCategory())
            value = features[f].isCategory()
                        ? static_cast<float>(indexOf(features[f].categories, answer->second.toStdString()))
                        : answer->second.toFloat();
        inputs.values.push_back(std::clamp(value, card.reference[f].front(), card.reference[f].back()));
        if (value == unknown)
            inputs.lacking << questions[f].field.name;
        else if (value != inputs.values.back())
            inputs.clamped << questions[f].field.name;
    }
    return inputs;
}

std::vector<float> OutlookModel::predict(int part, const Matrix& inputs)
{

    const auto each = indices(inputs.rows());
    const Pipeline& pipeline = parts.pipeline(part);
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
