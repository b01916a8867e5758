#include "core/records/estimates/outlook_cases.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

namespace nico {
namespace {

Column answersTo(const Question& question, const std::vector<OutlookCase>& cases)
{
    Column column{question.key, question.isCategory() ? ColumnType::Category : ColumnType::Number};
    for (const Question::Choice& choice : question.isCategory() ? question.choices : std::vector<Question::Choice>())
        column.labels << choice.code;
    for (const OutlookCase& one : cases) {
        const auto answer = one.known.find(question.key);
        if (answer == one.known.end())
            column.values.push_back(missingValue);
        else
            column.values.push_back(question.isCategory() ? indexOf(column.labels, answer->second)
                                                          : answer->second.toDouble());
    }
    return column;
}

} // namespace

QString unfitForOutlook(const Patient& patient, const Intake& intake)
{
    if (patient.ageOn(intake.taken.date()) < adultAge)
        return tr("The patient is under 18, and models of adults are not applied.");
    return patient.pregnant ? tr("The patient is pregnant, and models of other adults are not applied.") : QString();
}

Answers knownAtIntake(const PatientRecord& record, const Intake& intake)
{
    const Patient& patient = record.patient;
    Answers known = intake.answers;
    known[u"age"_s] = QString::number(patient.ageOn(intake.taken.date()));
    if (patient.sex != Sex::Unknown)
        known[u"sex"_s] = qtNameOf(patient.sex);
    if (const auto test = latestFtnd(record.ftnds, intake.taken.date()))
        known[u"ftnd"_s] = QString::number(test->total());
    return known;
}

std::vector<OutlookCase> outlookCases(const PatientRecord& record, const Preset& preset, const OutcomeRules& rules)
{
    const bool isOfCopd = preset.id == u"copd";
    std::vector<OutlookCase> cases;
    for (const Episode& episode : record.episodes) {
        const Attempt& attempt = episode.attempt;
        // While the window is open, the answers that are in already would lean towards those who come back.
        if (attempt.pregnant || episode.beganBeforeCare || episode.weeksObserved(rules, today()) == 0)
            continue;
        const Intake* intake = record.intakeOn(attempt.quitDate);
        if (!intake || (isOfCopd && !intake->hasCopd()) || !unfitForOutlook(record.patient, *intake).isEmpty())
            continue;
        const bool hasQuit = isQuit(episode.followUp(followUpWeeks.front(), rules, today()).outcome);
        cases.push_back({.patient = attempt.patient,
                         .attempt = attempt.id,
                         .consents = record.patient.researchConsent,
                         .known = knownAtIntake(record, *intake),
                         .happened = isOfCopd ? !hasQuit : hasQuit});
    }
    return cases;
}

Source intakeSource(std::vector<OutlookCase> cases, const Preset& preset, const ClinicInfo& clinic)
{
    std::erase_if(cases, std::not_fn(&OutlookCase::consents));
    if (cases.empty())
        fail(ErrorKind::BadInput, tr("No patient has all that this study needs: consent to research, an intake by the "
                                     "quit date, and a 4-week follow-up that is over."));

    Source source{{{{u"patient"_s}, {u"session"_s}, {preset.outcome}}, indices(sizeOf(cases))},
                  clinic.name,
                  clinic.isDemo,
                  clinic.banding};
    std::vector<Column>& columns = source.table.columns;
    for (const OutlookCase& one : cases) {
        columns[0].values.push_back(static_cast<double>(one.patient));
        columns[1].values.push_back(static_cast<double>(one.attempt));
        columns[2].values.push_back(one.happened);
    }
    for (const Question& question : outlookQuestions())
        if (Column column = answersTo(question, cases); column.missingCount() < sizeOf(cases))
            columns.push_back(std::move(column));
    source.table.notes << tr("The outcome is the self-reported quit at 4 weeks, with the lost counted as smoking. The "
                             "predictors are as they were known by the quit date.");
    return source;
}

} // namespace nico
