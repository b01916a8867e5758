#include "core/clinic/models/outlook.h"

#include "core/base/text/dates.h"
#include "core/clinic/models/intake_source.h"
#include "core/numeric/evaluate/shapley.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/models.h"
#include "core/store/rows/patients.h"
#include "core/study/run/runner.h"

namespace nico {
namespace {

Matrix asRow(const std::vector<float>& values)
{
    Matrix row(0, sizeOf(values));
    row.appendRow(values);
    return row;
}

Outlook outlookBy(OutlookModel model, Clinic& clinic, const Patient& patient, const Intake& intake)
{
    constexpr int shapOrders = 4;
    Outlook outlook{model.card, model.isStarter, model.passedOver, unfitForOutlook(patient, intake)};
    const Answers known = knownAtIntake(clinic, patient, intake);
    const auto inputs = model.inputsFrom(known);
    const auto part = partUnseenBy(clinic, model.id, 0, patient.id);
    if (outlook.withheld.isEmpty() && !inputs.lacking.isEmpty())
        outlook.withheld = tr("The model needs an answer that it knows to: %1.").arg(inputs.lacking.join(u"; "));
    if (outlook.withheld.isEmpty() && !part)
        outlook.withheld =
            tr("Every version of the model learned from this patient, under one ID or another. Train it again.");
    if (!outlook.withheld.isEmpty())
        return outlook;

    const Predictor predict = [&](const Matrix& rows) { return model.predict(*part, rows); };
    const auto changes = shapleyValues(predict, inputs.values, model.typicalRows(), shapOrders, 1);
    outlook.typical = outlook.probability = predict(asRow(inputs.values)).front();
    for (int f = 0; f < sizeOf(changes); ++f) {
        const Question& question = model.questions[f];
        outlook.factors.push_back(
            {question.key, question.field.name, question.labelFor(known.at(question.key)), changes[f]});
        outlook.typical -= changes[f];
    }
    putLargestFirst(outlook.factors);
    outlook.clamped = inputs.clamped;
    outlook.fromHeldOutFold = *part != allRowsPart;
    addOutlook(clinic, intake.id, model.id, *part, outlook.probability);
    return outlook;
}

} // namespace

std::vector<Outlook> outlooksOf(Clinic& clinic, Id patient)
{
    std::vector<Outlook> outlooks;
    const auto intake = intakeOn(clinic, patient, today());
    for (const Preset* preset : outlookPresets())
        if (intake && (preset->id != u"copd" || intake->hasCopd()))
            outlooks.push_back(outlookBy({clinic, *preset}, clinic, loadPatient(clinic, patient), *intake));
    return outlooks;
}

TrackRecord trackRecordOf(Clinic& clinic, const Preset& preset, const Progress& progress)
{
    OutlookModel model(clinic, preset);
    TrackRecord record{model.card, model.isStarter, model.passedOver};
    Predictions scored{.probabilities = Matrix(0, 2)};
    std::map<Id, int> people;
    for (const OutlookCase& one : outlookCases(clinic, preset)) {
        progress.throwIfCancelled();
        const auto inputs = model.inputsFrom(one.known);
        const auto part = partUnseenBy(clinic, model.id, one.attempt, one.patient);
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

StudyResult studyReplacement(Clinic& clinic, const Preset& preset, const Progress& progress)
{
    constexpr int fewestOfEach = 20;
    constexpr double mostMissing = 0.2;
    const Source source = intakeSource(clinic, preset);
    const Table& table = source.table;
    const int happened = static_cast<int>(std::ranges::count(table.column(preset.outcome).values, 1));
    if (std::min(happened, table.rows() - happened) < fewestOfEach)
        fail(ErrorKind::BadInput, tr("Training needs %1 consenting patients with each outcome at 4 weeks. So far %2 "
                                     "have quit, and %3 have not.")
                                      .arg(fewestOfEach)
                                      .arg(preset.id == u"quit" ? happened : table.rows() - happened)
                                      .arg(preset.id == u"quit" ? table.rows() - happened : happened));
    Roles roles;
    for (const Column& column : table.columns)
        if (column.missingCount() > mostMissing * table.rows())
            roles.drop << column.name;
    return runStudy(std::make_shared<const Cohort>(buildCohort(source, preset, roles)),
                    {&preset, {"logistic"}, {Balance::None}, {false}}, progress);
}

} // namespace nico
