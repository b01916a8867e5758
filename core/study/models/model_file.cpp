#include "core/study/models/model_file.h"

#include "core/base/crypto/secret.h"
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/numeric/learn/stored.h"
#include "core/study/run/runner.h"
#include "core/study/severity/inputs.h"
#include "core/table/steps/steps.h"

namespace nico {
namespace {

constexpr FileFormat modelFormat{"nicoscope-model", 2};
constexpr int firstVersionWithChecksum = 2;

/// Of the values, so that other line ends or indents do not count as damage.
std::string checksumOf(const Json& card, const Json& pipeline)
{
    return hashOf(toBytes(card) + toBytes(pipeline)).toHex().toStdString();
}

void verifyChecksum(const Json& file, const QString& path)
{
    if (file.at("version") < firstVersionWithChecksum && !file.contains("checksum"))
        return;
    if (file.value("checksum", Json()) != checksumOf(file.value("card", Json()), file.value("pipeline", Json())))
        fail(ErrorKind::BadInput,
             tr("%1 is damaged, or is not a file of Nicoscope's.").arg(QDir::toNativeSeparators(path)));
}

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
    return !(cohort.clinicBanding && learner.storesTrainingRows);
}

void saveModel(const QString& path, const StudyResult& result, const Evaluation& evaluation, const Progress& progress,
               const std::map<QString, QString>& about)
{
    if (!mayLeaveSource(*result.cohort, *evaluation.combination.learner))
        fail(ErrorKind::Denied,
             tr("A KNN or SVM model holds the patients' readings, so it cannot be written to a file."));
    ModelCard card = ModelCard::of(result, evaluation);
    card.about = about;
    Json content{{"card", card.toJson()},
                 {"pipeline", refitCalibrated(result, evaluation, noFold, Calibrate::Prevalence, progress).save()}};
    content["checksum"] = checksumOf(content.at("card"), content.at("pipeline"));
    writeVersionedFile(path, modelFormat, content);
}

SavedModel loadModel(const QString& path)
{
    Json json = readVersionedFile(path, modelFormat);
    verifyChecksum(json, path);
    SavedModel model{ModelCard::fromJson(json["card"]), Pipeline::load(json["pipeline"])};
    QStringList features;
    for (const Feature& feature : model.pipeline.features)
        features << toQt(feature.name);
    requireIntact(features == model.card.roles.features && Json(model.pipeline.classes) == Json(model.card.classes),
                  "card and pipeline");
    return model;
}

Table recodedFor(const SavedModel& model, Table table)
{
    for (const QString& step : model.card.steps)
        repeatStep(table, step);
    return table;
}

StudyResult validateModel(const SavedModel& model, const Source& source, Roles roles, double threshold,
                          const Progress& progress)
{
    const ModelCard& card = model.card;
    const Table table = recodedFor(model, source.table);
    const Column target = table.column(roles.target.isEmpty() ? card.roles.target : roles.target).asCategories();
    target.requireValid();
    roles = {.target = target.name,
             .positive = card.roles.positive,
             .group = roles.group.isEmpty() ? repeatedPersonColumn(table) : roles.group,
             .session = roles.session,
             .features = card.roles.features};
    const TablePredictions predicted = predictTable(model, table, roles.group, roles.session);

    Cohort cohort{.data = {.classes = model.pipeline.classes},
                  .roles = roles,
                  .positive = indexOf(card.classes, card.roles.positive),
                  .sourceName = source.name,
                  .simulated = source.simulated || card.simulated,
                  .steps = source.steps};
    cohort.tableRows = indicesWhere(table.rows(), [&](int r) {
        return !std::isnan(target.values[r]) && !std::isnan(predicted.probabilities(r, 0));
    });
    for (const int row : cohort.tableRows) {
        cohort.data.y.push_back(cohort.labelNamed(target.textAt(row)));
        if (cohort.data.y.back() < 0)
            fail(ErrorKind::BadInput,
                 tr("Line %1 has the outcome \"%2\", and the model knows only: %3.")
                     .arg(QString::number(table.lines[row]), target.textAt(row), card.classes.join(u", ")));
    }
    if (groupsOf(cohort.data.y).size() < 2)
        fail(ErrorKind::BadInput, tr("The rows that the model can answer have fewer than two classes."));
    const int rows = sizeOf(cohort.tableRows);
    cohort.data.x = Matrix(rows, 0);
    std::tie(cohort.people, cohort.sessions) =
        assignPeople(cohort.data, table.pickRows(cohort.tableRows), roles.group, roles.session);

    cohort.flow = {{tr("Rows in the data"), table.rows()}, {tr("Rows with an outcome and an answer"), rows}};
    cohort.notes = QStringList{tr("The model: %1").arg(card.evidence())} + table.notes + predicted.notes;
    if (source.name == card.source)
        cohort.notes << tr("This file has the name of the one that the model learned from. If it is the same, these "
                           "scores mean nothing.");

    Predictions predictions{.row = indices(rows),
                            .person = cohort.data.person,
                            .fold = std::vector<int>(rows),
                            .truth = cohort.data.y,
                            .probabilities = predicted.probabilities.pickRows(cohort.tableRows)};
    StudyResult result{.cohort = std::make_shared<const Cohort>(std::move(cohort)),
                       .plan = {.preset = &presetNamed(card.study), .threshold = threshold},
                       .folds = predictions.fold};
    result.evaluations.push_back({.combination = {.learner = model.pipeline.learner, .protocol = Protocol::External},
                                  .rows = std::move(predictions)});
    scoreStudy(result, progress);
    return result;
}

TablePredictions predictTable(const SavedModel& model, const Table& table, QString group, QString session)
{
    const Pipeline& pipeline = model.pipeline;
    TablePredictions result{Matrix(table.rows(), sizeOf(pipeline.classes), missingValue)};
    Dataset data{.features = pipeline.features,
                 .classes = pipeline.classes,
                 .x = Matrix(table.rows(), sizeOf(pipeline.features)),
                 .y = std::vector<int>(table.rows())};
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

    const auto predictable = indicesWhere(table.rows(), [&](int r) {
        const auto missing = std::ranges::count_if(data.x.row(r), [](float value) { return std::isnan(value); });
        return trained.imputes.value_or(false) ? missing < data.x.columns() : missing == 0;
    });
    if (sizeOf(predictable) < table.rows())
        result.notes
            << tr("Rows that lack the model's inputs get no answer: %1.").arg(table.rows() - sizeOf(predictable));
    result.probabilities.setRows(predictable, pipeline.predict(data.subset(predictable)));
    return result;
}

} // namespace nico
