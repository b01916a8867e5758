#include "core/records/care/care.h"

#include "core/base/text/dates.h"
#include "core/records/plans/tracking.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/contacts.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/visits.h"

namespace nico {
namespace {

std::vector<Visit> visitsBefore(Clinic& clinic, const Visit& visit)
{
    auto visits = visitsOf(clinic, visit.patient);
    std::erase_if(visits, [&](const Visit& other) {
        return other.id == visit.id || other.seen > visit.seen || !other.voidReason.isEmpty();
    });
    return visits;
}

Amount inDiary(Clinic& clinic, Id patient, QDate first, QDate last)
{
    double total = 0;
    for (const DayCount& entry : loadDiary(clinic, patient, first))
        total += dateOf(entry.day) <= last ? entry.count : 0;
    return amountOf(total);
}

/// A daily rate speaks for the week before the visit.
Amount atDailyRate(const Visit& visit, QDate first)
{
    return amountOf(visit.perDay.value_or(0) *
                    static_cast<double>(std::clamp<qint64>(first.daysTo(visit.seen.date()), 0, 7)));
}

/// The days of the follow-ups on file that say less than is known.
QList<QDate> deniedFollowUps(Clinic& clinic, Id patient)
{
    QList<QDate> days;
    for (const Visit& visit : visitsOf(clinic, patient)) {
        const auto question = visit.sinceGrace && visit.voidReason.isEmpty() ? followUpAt(clinic, visit) : std::nullopt;
        if (question && visit.sinceGrace < question->known)
            days << visit.seen.date();
    }
    return days;
}

void checkFollowUp(Clinic& clinic, Visit& visit)
{
    visit.attempt = 0;
    if (!visit.sinceGrace)
        return;
    const auto question = followUpAt(clinic, visit);
    if (!question)
        fail(ErrorKind::BadInput,
             tr("%1 is in no follow-up's window, so it cannot count as one.").arg(formatDate(visit.seen.date())));
    if (visit.sinceGrace < question->known)
        fail(ErrorKind::BadInput, tr("This visit, an earlier one or the diary shows more smoking since %1 than the "
                                     "follow-up says: %2. Correct the one that is wrong.")
                                      .arg(formatDate(question->graceEnds()), labelOf(question->known)));
    visit.attempt = question->attempt.id;
}

/// Only a clear answer changes the status, and only if nothing later is known.
void updateSmoking(Patient& patient, const Visit& visit)
{
    const QDate day = visit.seen.date();
    if (!patient.smoking.empty() && patient.smoking.rbegin()->first > day)
        return;
    if ((visit.smoked == Amount::None || visit.smokedThisWeek == false) && patient.smokingOn(day) == Smoking::Current)
        patient.setSmoking(Smoking::Former, day);
    else if (visit.perDay > 0 || (visit.smoked == Amount::More && visit.smokedThisWeek != false))
        patient.setSmoking(Smoking::Current, day);
}

/// Aids that come after the quit date do not change what the attempt began with.
void updateAids(Clinic& clinic, const Visit& visit)
{
    auto episode = episodeOn(clinic, visit.patient, visit.seen.date());
    if (!episode || visit.aids.empty() || episode->attempt.aids == visit.aids)
        return;
    if (episode->attempt.aids.empty() || visit.seen.date() <= episode->attempt.quitDate) {
        episode->attempt.aids = visit.aids;
        saveAttempt(clinic, episode->attempt);
    }
}

void givePlanTheDate(Clinic& clinic, const Attempt& attempt)
{
    const Tracking tracking = Tracking::load(clinic, attempt.patient);
    if (!tracking.plan() || tracking.plan()->quitDate == attempt.quitDate ||
        episodesOf(clinic, attempt.patient).back().attempt.id != attempt.id)
        return;
    Plan plan = *tracking.plan();
    // Cutting down needs days to do it in, and starts anew once its own date has come.
    if (plan.quitDate <= today() || attempt.quitDate <= today().addDays(1) || !tracking.canCutDown())
        plan.kind = PlanKind::QuitDate;
    plan.quitDate = attempt.quitDate;
    startPlan(clinic, plan);
}

} // namespace

Amount amountOf(double cigarettes)
{
    return cigarettes == 0 ? Amount::None : cigarettes <= mostOfAFew ? Amount::Few : Amount::More;
}

std::optional<FollowUpQuestion> followUpAt(Clinic& clinic, const Visit& visit)
{
    const QDate day = visit.seen.date();
    // An attempt that was begun on this very day does not end the follow-up of the one before.
    for (const QDate agreedBy : {day, day.addDays(-1)}) {
        const auto episode = episodeOn(clinic, visit.patient, agreedBy);
        const auto window = episode ? episode->windowOn(day, clinic.rules()) : std::nullopt;
        if (!window)
            continue;
        FollowUpQuestion question{episode->attempt, *window, Amount::None, false};
        question.known = inDiary(clinic, visit.patient, question.graceEnds(), day);
        auto visits = visitsBefore(clinic, visit);
        bool coversAll = false;
        QDate previous;
        visits.push_back({.seen = visit.seen, .smoked = visit.smoked, .perDay = visit.perDay});
        for (const Visit& one : visits) {
            question.known = std::max(question.known, atDailyRate(one, question.graceEnds()));
            if (previous >= question.graceEnds())
                question.known = std::max(question.known, one.smoked.value_or(Amount::None));
            if (one.attempt == question.attempt.id)
                question.known = std::max(question.known, one.sinceGrace.value_or(Amount::None));
            question.followsFromLastVisit = coversAll;
            previous = one.seen.date();
            coversAll = previous <= question.graceEnds() || (coversAll && one.smoked == Amount::None) ||
                        (one.attempt == question.attempt.id && one.sinceGrace);
        }
        return question;
    }
    return std::nullopt;
}

Id recordVisit(Clinic& clinic, VisitForm form)
{
    Visit& visit = form.visit = checkedVisit(form.visit);
    clinic.transact([&] {
        const Patient before = loadPatient(clinic, visit.patient);
        const QDate day = visit.seen.date();
        if (day < before.born)
            fail(ErrorKind::BadInput,
                 tr("%1 is before the patient was born. Nothing was stored.").arg(formatDate(day)));
        visit.pregnant = visit.id == 0 ? before.pregnant : visit.pregnant;
        checkFollowUp(clinic, visit);
        const QList<QDate> deniedBefore = deniedFollowUps(clinic, visit.patient);
        visit.id = saveVisit(clinic, visit);
        for (const QDate denied : deniedFollowUps(clinic, visit.patient))
            if (!deniedBefore.contains(denied))
                fail(ErrorKind::BadInput,
                     tr("This visit shows more smoking than the follow-up of %1 says. Correct that one first.")
                         .arg(formatDate(denied)));

        Patient patient = before;
        patient.medicines = form.medicines.value_or(patient.medicines);
        updateSmoking(patient, visit);
        if (patient.medicines != before.medicines || patient.smoking != before.smoking)
            savePatient(clinic, patient);
        if (form.quitDate.isValid())
            agreeQuitDate(clinic, patient.id, form.quitDate, day);
        updateAids(clinic, visit);
        attendAppointment(clinic, patient.id, day);
        if (form.nextAppointment.isValid())
            bookAppointment(clinic, patient.id, form.nextAppointment);
    });
    return visit.id;
}

void recordIntake(Clinic& clinic, const Intake& intake)
{
    double years = 0;
    for (const Question& question : intakeQuestions())
        if (QStringList{u"years_smoked"_s, u"earlier_years"_s, u"age_started_smoking"_s}.contains(question.key) &&
            intake.answers.contains(question.key))
            years += question.parse(intake.answers.at(question.key)).toDouble();
    if (const int age = loadPatient(clinic, intake.patient).ageOn(intake.taken.date()); years > age + 1)
        fail(ErrorKind::BadInput,
             tr("The years of smoking and the age at starting come to more than the patient's age of %1.").arg(age));
    addIntake(clinic, intake);
}

void correctAttempt(Clinic& clinic, const Attempt& attempt)
{
    clinic.transact([&] {
        saveAttempt(clinic, attempt);
        givePlanTheDate(clinic, attempt);
        if (attempt.departure)
            closeAppointment(clinic, attempt.patient);
    });
}

Attempt agreeQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate day)
{
    Attempt attempt;
    clinic.transact([&] {
        attempt = setQuitDate(clinic, patient, quitDate, day);
        givePlanTheDate(clinic, attempt);
    });
    return attempt;
}

bool prescriberNeedsTelling(Clinic& clinic, const Patient& patient)
{
    if (patient.medicines.isEmpty())
        return false;
    const auto episode = episodeOn(clinic, patient.id, today());
    return std::ranges::none_of(visitsOf(clinic, patient.id), [&](const Visit& visit) {
        return visit.prescriberTold && visit.voidReason.isEmpty() &&
               (!episode || visit.seen.date() >= episode->attempt.setOn);
    });
}

QString medicinesPrompt()
{
    return tr("Stopping smoking can change how other medicines act. Tell the prescriber about the quit date.");
}

} // namespace nico
