#include "core/study/model_file.h"

#include "core/study/inputs.h"
#include "core/study/runner.h"
#include "core/text/files.h"
#include "core/text/json_text.h"

namespace nico {
namespace {

constexpr int modelFileVersion = 1;
constexpr const char* modelFileFormat = "nicoscope-model";

const Column& columnOfFeature(const Table& table, const Feature& feature)
{
    const QString name = toQt(feature.name);
    const auto input = inputNamed(name);
    const Column* sameInput = input && !table.find(name) ? columnFor(table, *input) : nullptr;
    return sameInput ? *sameInput : table.column(name);
}

/// The column in the feature's own codes. A category that training never saw matches none of them.
Column recoded(const Column& source, const Feature& feature, QStringList& notes)
{
    if (!feature.isCategory()) {
        source.requireNumbers();
        return source;
    }
    QStringList known;
    for (const std::string& category : feature.categories)
        known << folded(toQt(category));
    Column column = source.asCategories();
    std::vector<int> codes;
    QStringList unseen;
    for (const QString& label : column.labels) {
        codes.push_back(indexOf(known, folded(label)));
        if (codes.back() < 0)
            unseen << label;
    }
    if (!unseen.isEmpty() && unseen.size() == column.labels.size())
        fail(ErrorKind::BadInput, tr("Column \"%1\" holds \"%2\", but the model knows only: %3.")
                                      .arg(column.name, unseen.front(), known.join(u", ")));
    if (!unseen.isEmpty())
        notes << tr("In column \"%1\" the model has never seen: %2. These count as none of its categories.")
                     .arg(column.name, unseen.mid(0, 10).join(u", "));
    for (double& value : column.values)
        if (!std::isnan(value))
            value = codes[static_cast<int>(value)];
    return column;
}

} // namespace

bool mayLeaveSource(const Cohort& cohort, const Learner& learner)
{
    return !(cohort.clinicBanding && learner.holdsRows);
}

void saveModel(const QString& path, const StudyResult& result, const Evaluation& evaluation, const Progress& progress)
{
    if (!mayLeaveSource(*result.cohort, *evaluation.combination.learner))
        fail(ErrorKind::Denied,
             tr("A KNN or SVM model holds the patients' readings, so it cannot be written to a file."));
    writeFile(path, toBytes({{"format", modelFileFormat},
                             {"version", modelFileVersion},
                             {"card", ModelCard::of(result, evaluation).toJson()},
                             {"pipeline", refit(result, evaluation, noFold, Calibrate::Prevalence, progress).save()}}));
}

SavedModel loadModel(const QString& path)
{
    Json json = readJsonFile(path);
    if (json["format"] != modelFileFormat || !json["version"].is_number_unsigned())
        fail(ErrorKind::BadInput, tr("%1 is not a Nicoscope model.").arg(path));
    if (json["version"] > modelFileVersion)
        fail(ErrorKind::BadInput, tr("%1 was saved by a newer Nicoscope. Install that version to use it.").arg(path));
    return {ModelCard::fromJson(json["card"]), Pipeline::load(json["pipeline"])};
}

TablePredictions predictTable(const SavedModel& model, const Table& table, QString group, QString session)
{
    const Pipeline& pipeline = model.pipeline;
    TablePredictions result{Matrix(table.rows(), sizeOf(pipeline.classes), missingValue)};
    Dataset data{pipeline.features, pipeline.classes, Matrix(table.rows(), sizeOf(pipeline.features)),
                 std::vector<int>(table.rows())};
    for (int f = 0; f < sizeOf(pipeline.features); ++f) {
        const Column column = recoded(columnOfFeature(table, pipeline.features[f]), pipeline.features[f], result.notes);
        for (int r = 0; r < table.rows(); ++r)
            data.x(r, f) = checkedMeasurement(column, table, r);
    }

    const Roles& trained = model.card.roles;
    const bool needsSessions = pipeline.learner->learnsFromSessions && !trained.group.isEmpty();
    if (needsSessions && group.isEmpty())
        group = table.find(trained.group) ? trained.group : repeatedPersonColumn(table);
    if (needsSessions && group.isEmpty())
        fail(ErrorKind::BadInput, tr("This model reads whole sessions. Name the column that tells people apart."));
    if (needsSessions && session.isEmpty())
        session = !trained.session.isEmpty() && table.find(trained.session) ? trained.session : sessionColumn(table);
    assignPeople(data, table, needsSessions ? group : QString(), session);

    const auto answered = indicesWhere(table.rows(), [&](int r) {
        const auto missing = std::ranges::count_if(data.x.row(r), [](float value) { return std::isnan(value); });
        return model.card.imputes ? missing < data.x.columns() : missing == 0;
    });
    if (sizeOf(answered) < table.rows())
        result.notes << tr("Rows that lack the model's inputs get no answer: %1.").arg(table.rows() - sizeOf(answered));
    const Matrix probabilities = pipeline.predict(data.subset(answered));
    for (int i = 0; i < sizeOf(answered); ++i)
        std::ranges::copy(probabilities.row(i), result.probabilities.row(answered[i]).begin());
    return result;
}

} // namespace nico
