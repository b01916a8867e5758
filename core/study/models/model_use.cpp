#include "core/study/models/model_use.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "core/study/run/scoring.h"
#include "core/study/severity/inputs.h"
#include "core/table/steps/steps.h"

namespace nico {
namespace {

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
    // One new value may be a new site or year. Several, and none that is known, are another way of coding.
    if (unseen.size() > 1 && unseen.size() == column.labels.size())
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

/// The rows whose number lies further beyond the training range than that range is wide. `reference` has its quantiles.
std::vector<int> rowsOutOfRange(const Column& column, const std::vector<float>& reference, QStringList& notes)
{
    constexpr int enoughForMedian = 30;
    if (reference.size() < 3 || reference.front() == reference.back())
        return {};
    const double lowest = reference.front(), highest = reference.back(), width = highest - lowest;
    const auto sorted = sortedValues(column.values);
    const double median = quantile(sorted, 0.5);
    auto outside = indicesWhere(sizeOf(column.values), [&](int r) {
        return column.values[r] <= lowest - width || column.values[r] >= highest + width;
    });
    const bool hasMany = sizeOf(sorted) >= enoughForMedian;
    const QString finding = tr("Column \"%1\" runs from %2 to %3, and the model learned from %4 to %5.")
                                .arg(column.name, typedText(quantile(sorted, 0), 5), typedText(quantile(sorted, 1), 5),
                                     typedText(lowest, 5), typedText(highest, 5));
    if (2 * outside.size() > sorted.size() || (hasMany && (median < lowest || median > highest)))
        fail(ErrorKind::BadInput,
             finding + u' ' +
                 tr("If it is in other units or codes, convert it with a step; else the model does not apply."));
    if (!outside.empty())
        notes << finding + u' ' + tr("Rows far outside that get no answer: %1.").arg(outside.size());
    else if (hasMany && (median < reference[1] || median > reference[reference.size() - 2]))
        notes << finding + u' ' + tr("Most of its values were rare in training, so check its units.");
    return outside;
}

void checkMissing(const Column& column, bool imputes, QStringList& imputed)
{
    constexpr int tooManyForChance = 5;
    const int missing = column.missingCount();
    if (missing == sizeOf(column.values) && missing >= tooManyForChance)
        fail(ErrorKind::BadInput, tr("Column \"%1\" is wholly blank, and the model needs it.").arg(column.name));
    if (missing > 0 && imputes)
        imputed << u"%1 (%2)"_s.arg(column.name, formatNumber(missing));
}

void refuseTrainingPeople(const SavedModel& model, const Table& table, const Column& target,
                          const std::vector<int>& rows)
{
    // Under the names that they had in training.
    std::vector<Column> used{target};
    used.back().name = model.card.roles.target;
    for (const Feature& feature : model.pipeline.features) {
        used.push_back(columnOfFeature(table, feature));
        used.back().name = toQt(feature.name);
    }
    int known = 0;
    for (const RowHashes& hashes : {hashWholeRows(table, rows), hashWholeRows({.columns = used}, rows)})
        for (const RowSketch& sketch : model.trainingRows)
            known = std::max(known, sketch.recognised(hashes));
    if (known > 0)
        fail(ErrorKind::BadInput,
             tr("About %1 of these %2 rows are ones that the model learned from, so its scores here "
                "would mean nothing. Validate it on other people.")
                 .arg(formatNumber(known), formatNumber(sizeOf(rows))));
}

} // namespace

Table recodedFor(const SavedModel& model, Table table)
{
    for (const QString& step : model.card.steps)
        repeatStep(table, step);
    return table;
}

StudyRun validateModel(const SavedModel& model, const Source& source, const StudySetup& setup,
                       std::optional<double> threshold, const Progress& progress)
{
    Roles roles = setup.roles;
    const ModelCard& card = model.card;
    const Table table = recodedFor(model, source.table);
    const Column& target = table.column(roles.target.isEmpty() ? card.roles.target : roles.target);
    target.requireValid();
    roles = {.target = target.name,
             .positive = card.roles.positive,
             .group = roles.group.isEmpty() ? repeatedPersonColumn(table, &target) : roles.group,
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
    refuseTrainingPeople(model, table, target, cohort.tableRows);
    cohort.withoutOutcome = target.missingCount();
    cohort.withoutPredictor = table.rows() - rows - cohort.withoutOutcome;
    const Table answered = table.pickRows(cohort.tableRows);
    QStringList columns;
    for (const Feature& feature : model.pipeline.features)
        columns << columnOfFeature(table, feature).name;
    setFeatures(cohort.data, answered, columns);
    std::tie(cohort.people, cohort.sessions) = assignPeople(cohort.data, answered, roles.group, roles.session);
    setSubgroups(cohort, table, setup.by);

    cohort.flow = {{tr("Rows in the data"), table.rows()}, {tr("Rows with an outcome and an answer"), rows}};
    cohort.notes = QStringList{tr("The model: %1").arg(card.evidence())} + table.notes + predicted.notes;
    if (model.trainingRows.empty())
        cohort.notes << tr(
            "This model's file cannot tell whom it learned from. These scores count only if none of them is here.");

    Predictions predictions{.row = indices(rows),
                            .person = cohort.data.person,
                            .fold = std::vector<int>(rows),
                            .truth = cohort.data.y,
                            .probabilities = predicted.probabilities.pickRows(cohort.tableRows)};
    StudyResult result{.cohort = std::make_shared<const Cohort>(std::move(cohort)),
                       .plan = {.preset = &presetNamed(card.study),
                                .threshold = threshold.value_or(card.threshold),
                                .classWeights = card.classWeights},
                       .folds = predictions.fold};
    result.evaluations.push_back({.combination = {.learner = model.pipeline.learner, .protocol = Protocol::External},
                                  .rows = std::move(predictions)});
    scoreStudy(result, progress);
    Findings findings = findingsOf(result, progress.quiet());
    return {.result = std::move(result), .findings = std::move(findings)};
}

TablePredictions predictTable(const SavedModel& model, const Table& table, QString group, QString session)
{
    const Pipeline& pipeline = model.pipeline;
    TablePredictions result{Matrix(table.rows(), sizeOf(pipeline.classes), missingValue)};
    Dataset data{.features = pipeline.features,
                 .classes = pipeline.classes,
                 .x = Matrix(table.rows(), sizeOf(pipeline.features)),
                 .y = std::vector<int>(table.rows())};
    const Roles& trained = model.card.roles;
    const bool imputes = trained.imputes.value_or(false);
    std::vector<bool> isOutOfRange(table.rows());
    QStringList imputed;
    for (int f = 0; f < sizeOf(pipeline.features); ++f) {
        const Feature& feature = pipeline.features[f];
        checkMissing(columnOfFeature(table, feature), imputes, imputed);
        const Column column = recoded(columnOfFeature(table, feature), feature, result.notes);
        for (int r = 0; r < table.rows(); ++r)
            data.x(r, f) = checkedMeasurement(column, table, r);
        if (!feature.isCategory() && f < sizeOf(model.card.reference))
            for (const int r : rowsOutOfRange(column, model.card.reference[f], result.notes))
                isOutOfRange[r] = true;
    }
    if (!imputed.isEmpty())
        result.notes << tr("Missing values were taken as the commonest in training: %1.").arg(imputed.join(u", "));

    const bool needsSessions = pipeline.learner->learnsFromSessions && !trained.group.isEmpty();
    if (needsSessions && group.isEmpty())
        group = table.find(trained.group) ? trained.group : repeatedPersonColumn(table);
    if (needsSessions && group.isEmpty())
        fail(ErrorKind::BadInput, tr("This model reads whole sessions. Name the column that tells people apart."));
    if (needsSessions && session.isEmpty())
        session = !trained.session.isEmpty() && table.find(trained.session) ? trained.session : sessionColumn(table);
    assignPeople(data, table, needsSessions ? group : QString(), session);

    auto predictable = indicesWhere(table.rows(), [&](int r) {
        const auto missing = std::ranges::count_if(data.x.row(r), [](float value) { return std::isnan(value); });
        return imputes ? missing < data.x.columns() : missing == 0;
    });
    if (sizeOf(predictable) < table.rows())
        result.notes
            << tr("Rows that lack the model's inputs get no answer: %1.").arg(table.rows() - sizeOf(predictable));
    std::erase_if(predictable, [&](int r) { return isOutOfRange[r]; });
    result.probabilities.setRows(predictable, pipeline.predict(data.subset(predictable)));
    return result;
}

} // namespace nico
