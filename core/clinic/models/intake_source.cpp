#include "core/clinic/models/intake_source.h"

#include "core/base/text/dates.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/patients.h"

namespace nico {
namespace {

Column answersTo(const Question& question, const std::vector<OutlookCase>& cases)
{
    Column column{question.key, question.isCategory() ? ColumnType::Category : ColumnType::Number};
    for (const Question::Choice& choice : question.isCategory() ? question.choices : std::vector<Question::Choice>())
        column.labels << choice.code;
    for (const OutlookCase& one : cases) {
        const auto answer = one.known.find(question.key);
        column.values.push_back(answer == one.known.end() ? missingValue
                                : question.isCategory()   ? indexOf(column.labels, answer->second)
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

Answers knownAtIntake(Clinic& clinic, const Patient& patient, const Intake& intake)
{
    Answers known = intake.answers;
    known[u"age"_s] = QString::number(patient.ageOn(intake.taken.date()));
    if (patient.sex != Sex::Unknown)
        known[u"sex"_s] = qtNameOf(patient.sex);
    if (const auto test = latestFtnd(ftndsOf(clinic, patient.id), intake.taken.date()))
        known[u"ftnd"_s] = QString::number(test->total());
    return known;
}

std::vector<OutlookCase> outlookCases(Clinic& clinic, const Preset& preset)
{
    const OutcomeRules rules = clinic.rules();
    const bool isOfCopd = preset.id == u"copd";
    std::vector<OutlookCase> cases;
    for (const Episode& episode : episodesBetween(clinic, dateOf(0), today())) {
        const Attempt& attempt = episode.attempt;
        // While the window is open, the answers that are in already would lean towards those who come back.
        if (attempt.pregnant || episode.weeksObserved(rules, today()) == 0)
            continue;
        const auto intake = intakeOn(clinic, attempt.patient, attempt.quitDate);
        if (!intake || (isOfCopd && !intake->hasCopd()))
            continue;
        const Patient patient = loadPatient(clinic, attempt.patient);
        if (unfitForOutlook(patient, *intake).isEmpty())
            cases.push_back({patient.id, attempt.id, patient.researchConsent, knownAtIntake(clinic, patient, *intake),
                             isQuit(episode.followUp(followUpWeeks.front(), rules, today()).outcome) != isOfCopd});
    }
    return cases;
}

Source intakeSource(Clinic& clinic, const Preset& preset)
{
    auto cases = outlookCases(clinic, preset);
    std::erase_if(cases, std::not_fn(&OutlookCase::consents));
    if (cases.empty())
        fail(ErrorKind::BadInput, tr("No patient has all that this study needs: consent to research, an intake by the "
                                     "quit date, and a 4-week follow-up that is over."));
    clinic.audit("research.study");

    Source source{{{{u"patient"_s}, {u"session"_s}, {preset.outcome}}, indices(sizeOf(cases))},
                  clinic.name(),
                  clinic.isDemo(),
                  clinic.banding()};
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
