#include "core/records/estimates/outlook.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/evaluate/shapley.h"
#include "core/study/run/runner.h"

namespace nico {
namespace {

Matrix asRow(const std::vector<float>& values)
{
    Matrix row(0, sizeOf(values));
    row.appendRow(values);
    return row;
}

} // namespace

std::optional<Outlook> outlookBy(OutlookModel& model, const PatientRecord& record)
{
    const Intake* intake = record.intakeOn(today());
    if (!intake || (model.card.study == u"copd" && !intake->hasCopd()))
        return std::nullopt;
    Outlook outlook{.card = model.card,
                    .isStarter = model.isStarter(),
                    .passedOver = model.passedOver,
                    .withheld = unfitForOutlook(record.patient, *intake),
                    .intake = intake->id};
    const auto inputs = model.inputsFrom(knownAtIntake(record, *intake));
    const auto part = model.parts.unseenBy(0, record.patient.id);
    if (outlook.withheld.isEmpty() && !inputs.lacking.isEmpty())
        outlook.withheld = tr("The model needs an answer that it knows to: %1.").arg(inputs.lacking.join(u"; "));
    if (outlook.withheld.isEmpty() && !part)
        outlook.withheld =
            tr("Every version of the model learned from this patient, under one ID or another. Train it again.");
    if (outlook.withheld.isEmpty()) {
        outlook.probability = model.predict(*part, asRow(inputs.values)).front();
        outlook.clamped = inputs.clamped;
        outlook.part = *part;
    }
    return outlook;
}

void explainOutlook(Outlook& outlook, OutlookModel& model, const PatientRecord& record)
{
    constexpr int shapOrders = 4;
    if (!outlook.withheld.isEmpty())
        return;
    const Answers known = knownAtIntake(record, *record.intakeOn(today()));
    const Predictor predict = [&](const Matrix& rows) { return model.predict(outlook.part, rows); };
    const auto changes = shapleyValues(predict, model.inputsFrom(known).values, model.typicalRows(), shapOrders, 1);
    outlook.typical = outlook.probability;
    for (int f = 0; f < sizeOf(changes); ++f) {
        const Question& question = model.questions[f];
        outlook.factors.push_back(
            {question.key, question.field.name, question.labelFor(known.at(question.key)), changes[f]});
        outlook.typical -= changes[f];
    }
    putLargestFirst(outlook.factors);
}

TrackRecord trackRecordOf(OutlookModel& model, const std::vector<OutlookCase>& cases, const Progress& progress)
{
    TrackRecord record{model.card, model.isStarter(), model.passedOver};
    Predictions scored{.probabilities = Matrix(0, 2)};
    std::map<Id, int> people;
    for (const OutlookCase& one : cases) {
        progress.throwIfCancelled();
        const auto inputs = model.inputsFrom(one.known);
        const auto part = model.parts.unseenBy(one.attempt, one.patient);
        if (!inputs.lacking.isEmpty() || !part)
            continue;
        const float probability = model.predict(*part, asRow(inputs.values)).front();
        scored.probabilities.appendRow(std::array{1 - probability, probability});
        scored.truth.push_back(one.happened);
        scored.person.push_back(people.emplace(one.patient, sizeOf(people)).first->second);
        record.happened += one.happened;
    }
    record.attempts = scored.size();
    record.meanEstimate = summarise(scored.probabilities.column(1)).mean;
    if (std::min(record.happened, record.attempts - record.happened) >= peoplePerLevel) {
        scored.row = indices(scored.size());
        scored.fold.resize(scored.size());
        record.auc = meanAuc(scored);
        record.aucInterval =
            percentileInterval(bootstrapScores({&scored}, {.positive = 1}, 1, progress).front(), Metric::Auc);
    }
    return record;
}

StudyResult studyReplacement(const Source& intakes, const Preset& preset, const Progress& progress)
{
    constexpr int minPerClass = 20;
    constexpr double maxMissing = 0.2;
    const Table& table = intakes.table;
    const int happened = static_cast<int>(std::ranges::count(table.column(preset.outcome).values, 1));
    const int quit = preset.id == u"quit" ? happened : table.rows() - happened, notQuit = table.rows() - quit;
    if (std::min(quit, notQuit) < minPerClass)
        fail(ErrorKind::BadInput, tr("Training needs %1 consenting patients with each outcome at 4 weeks. So far %2 "
                                     "have quit, and %3 have not.")
                                      .arg(minPerClass)
                                      .arg(quit)
                                      .arg(notQuit));
    Roles roles;
    for (const Column& column : table.columns)
        if (column.missingCount() > maxMissing * table.rows())
            roles.drop << column.name;
    return runStudy(std::make_shared<const Cohort>(buildCohort(intakes, preset, roles)),
                    {&preset, {"logistic"}, {Balance::None}, {false}}, progress);
}

} // namespace nico
