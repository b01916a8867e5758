#include "core/records/care/pseudonymisation.h"

#include "core/base/text/text.h"

#include <QtEndian>

#include <set>

namespace nico {
namespace {

void dropCareAfter(PatientRecord& record, QDate last)
{
    std::erase_if(record.visits, [&](const Visit& visit) { return visit.seen.date() > last; });
    std::erase_if(record.intakes, [&](const Intake& intake) { return intake.taken.date() > last; });
    std::erase_if(record.ftnds, [&](const Ftnd& test) { return test.taken.date() > last; });
    std::erase_if(record.sessions, [&](const Session& session) { return session.started.date() > last; });
    std::erase_if(record.episodes, [&](const Episode& episode) { return episode.attempt.setOn > last; });
    for (Episode& episode : record.episodes) {
        std::erase_if(episode.answers, [&](const FollowUpAnswer& answer) { return answer.day > last; });
        if (episode.replaced > last)
            episode.replaced = {};
        for (QDate* left : {&episode.attempt.movedAway, &episode.died})
            *left = *left > last ? QDate() : *left;
    }
    if (record.patient.died > last)
        record.patient.died = {};
    // The first status stays, since it leaves without its date.
    if (auto& stated = record.patient.smoking.stated; !stated.empty())
        stated.erase(stated.upper_bound(std::max(last, stated.begin()->first)), stated.end());
    std::erase_if(record.patient.smoking.found, [&](const auto& finding) { return finding.day > last; });
}

void dropTrackingAfter(Tracking& tracking, QDate last)
{
    std::erase_if(tracking.diary, [&](const DayCount& entry) { return dateOf(entry.day) > last; });
    std::erase_if(tracking.plans, [&](const Plan& plan) { return plan.made > last; });
    std::erase_if(tracking.weeks, [&](const IssuedWeek& week) {
        return week.issued.date() > last || std::ranges::count(tracking.plans, week.plan, &Plan::id) == 0;
    });
    for (Plan& plan : tracking.plans)
        if (plan.ended > last)
            plan.ended = {};
}

void pseudonymiseCare(PatientRecord& record, const Pseudonymisation& key, const OutcomeRules& rules, QDate lastShared)
{
    for (Episode& episode : record.episodes) {
        Attempt& attempt = episode.attempt;
        attempt.observedWeeks = episode.weeksObserved(rules, lastShared);
        std::erase_if(attempt.imported, [&](const auto& stated) { return stated.first > attempt.observedWeeks; });
        for (QDate* date : {&attempt.setOn, &attempt.quitDate, &attempt.movedAway, &episode.replaced, &episode.died})
            key.shift(*date);
        for (FollowUpAnswer& answer : episode.answers)
            key.shift(answer.day);
    }
    for (Visit& visit : record.visits) {
        key.shift(visit.seen);
        visit.sideEffects = visit.note = visit.heldByName = QString();
        visit.medicinesTold = visit.medicinesBefore = visit.medicinesAfter = QString();
    }
    for (Intake& intake : record.intakes)
        key.shift(intake.taken);
    for (Ftnd& test : record.ftnds)
        key.shift(test.taken);
    for (Session& session : record.sessions) {
        key.shift(session.started);
        session.exclusion = session.exclusion.isEmpty() ? QString() : u"-"_s;
    }
}

void pseudonymiseDiary(PatientRecord& record, const Pseudonymisation& key)
{
    for (DayCount& entry : record.tracking.diary)
        key.shift(entry.day);
    for (Plan& plan : record.tracking.plans) {
        for (QDate* date : {&plan.made, &plan.quitDate, &plan.ended})
            key.shift(*date);
        plan.endReason.clear();
    }
    for (IssuedWeek& week : record.tracking.weeks) {
        key.shift(week.issued);
        for (IssuedDay& day : week.days)
            key.shift(day.forecast.day);
    }
}

/// Invalid if the patient has had none.
QDate firstContactOf(const PatientRecord& record)
{
    std::set<QDate> days;
    const auto add = [&](const auto& entries, const auto& dayOf) {
        std::ranges::transform(entries, std::inserter(days, days.end()), dayOf);
    };
    add(record.visits, [](const Visit& visit) { return visit.seen.date(); });
    add(record.intakes, [](const Intake& intake) { return intake.taken.date(); });
    add(record.ftnds, [](const Ftnd& test) { return test.taken.date(); });
    add(record.sessions, [](const Session& session) { return session.started.date(); });
    add(record.episodes, [](const Episode& episode) { return episode.attempt.setOn; });
    return days.empty() ? QDate() : *days.begin();
}

/// Of the patient's care; invalid if they have had none.
QDate firstDayOf(const PatientRecord& record)
{
    QDate first = firstContactOf(record);
    for (const Episode& episode : record.episodes)
        first = std::min(first, episode.attempt.quitDate);
    return first.isValid() || record.tracking.diary.empty() ? first : dateOf(record.tracking.diary.front().day);
}

Patient pseudonymousDetails(const Patient& real, QDate careBegan, const Pseudonymisation& key)
{
    // One known date, such as the day on which a whole list was imported, gives the shift away. So nothing keeps a
    // date from before the patient's care, and the birth date tells only their age when that began.
    const bool hadCare = careBegan.isValid();
    const QDate first = hadCare ? careBegan.addDays(key.days) : QDate(today().year() - 2, 1, 1);
    Patient patient{.id = real.id,
                    .code = key.pseudonym,
                    .name = key.pseudonym,
                    .born = first.addYears(-real.ageOn(hadCare ? careBegan : today())).addMonths(-6),
                    .sex = real.sex,
                    .pregnant = real.pregnant,
                    .died = hadCare ? real.died.addDays(key.days) : QDate(),
                    .researchConsent = real.researchConsent,
                    .spo2Scale2 = real.spo2Scale2};
    for (const auto& [since, status] : real.smoking.changes()) {
        const bool changedInCare = hadCare && since > careBegan && !patient.smoking.stated.empty();
        patient.smoking.stated[changedInCare ? since.addDays(key.days) : first] = {status,
                                                                                   std::numeric_limits<Id>::max()};
    }
    return patient;
}

} // namespace

Pseudonymisation::Pseudonymisation(const QByteArray& secretHash)
    : pseudonym(u"R-"_s + QString::fromLatin1(secretHash.left(6).toHex().toUpper())),
      // Whole weeks keep the weekdays, which forecasts use.
      days(-7 * static_cast<int>(53 + qFromLittleEndian<quint32>(secretHash.constData() + 8) % 104)),
      daysHeldBack(7 * static_cast<int>(1 + qFromLittleEndian<quint32>(secretHash.constData() + 12) % maxWeeksHeldBack))
{
}

PatientRecord pseudonymised(PatientRecord record, const Pseudonymisation& key, const OutcomeRules& rules)
{
    const QDate careBegan = firstDayOf(record), lastShared = today().addDays(-key.daysHeldBack);
    if (key.daysHeldBack > 0) {
        dropCareAfter(record, std::max(lastShared, firstContactOf(record)));
        dropTrackingAfter(record.tracking, lastShared);
    }
    // Built anew, here and for the details, so that a field that is added later stays behind.
    PatientRecord shared{.patient = pseudonymousDetails(record.patient, careBegan, key),
                         .ftnds = std::move(record.ftnds),
                         .sessions = std::move(record.sessions),
                         .intakes = std::move(record.intakes),
                         .episodes = std::move(record.episodes),
                         .visits = std::move(record.visits),
                         .tracking = std::move(record.tracking)};
    pseudonymiseCare(shared, key, rules, lastShared);
    pseudonymiseDiary(shared, key);
    return shared;
}

} // namespace nico
