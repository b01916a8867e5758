#include "core/clinic/exchange/shared_record.h"

#include "core/base/text/dates.h"
#include "core/store/audit/audit_chain.h"
#include "core/store/rows/patients.h"
#include "core/store/vault/removals.h"
#include "core/store/vault/users.h"

#include <QtEndian>

namespace nico {
namespace {

struct Disguise {
    QString pseudonym;
    int days;

    Disguise(Clinic& clinic, Id patient)
    {
        const QByteArray hash = clinicHash(clinic.database(), "pseudonym " + patientToken(clinic, patient));
        pseudonym = u"R-"_s + QString::fromLatin1(hash.left(6).toHex().toUpper());
        // Whole weeks keep the weekdays, which forecasts use.
        days = -7 * static_cast<int>(53 + qFromLittleEndian<quint32>(hash.constData() + 8) % 104);
    }

    void shift(QDate& date) const { date = date.addDays(days); }
    void shift(int& day) const { day += days; }
    // The offset would give the season away.
    void shift(QDateTime& moment) const { moment = QDateTime(moment.date().addDays(days), moment.time(), Qt::UTC); }
};

void disguiseCare(SharedRecord& record, const Disguise& disguise, const OutcomeRules& rules)
{
    for (Episode& episode : record.episodes) {
        Attempt& attempt = episode.attempt;
        attempt.observedWeeks = episode.weeksObserved(rules, today());
        for (QDate* date : {&attempt.setOn, &attempt.quitDate, &attempt.departed, &episode.replaced})
            disguise.shift(*date);
        for (FollowUpAnswer& answer : episode.answers)
            disguise.shift(answer.day);
    }
    for (Visit& visit : record.visits) {
        disguise.shift(visit.seen);
        visit.sideEffects = visit.note = visit.author = QString();
    }
    for (Intake& intake : record.intakes)
        disguise.shift(intake.taken);
    for (Ftnd& test : record.ftnds)
        disguise.shift(test.taken);
    for (Session& session : record.sessions) {
        disguise.shift(session.started);
        session.exclusion = session.exclusion.isEmpty() ? QString() : u"-"_s;
    }
}

void disguiseDiary(SharedRecord& record, const Disguise& disguise)
{
    for (DayCount& entry : record.diary)
        disguise.shift(entry.day);
    for (Plan& plan : record.plans) {
        for (QDate* date : {&plan.made, &plan.quitDate, &plan.ended})
            disguise.shift(*date);
        plan.endReason.clear();
    }
    for (IssuedWeek& week : record.weeks) {
        disguise.shift(week.issued);
        for (IssuedDay& day : week.days)
            disguise.shift(day.forecast.day);
    }
}

/// Of the patient's care; invalid if they have had none.
QDate firstDayOf(const SharedRecord& record)
{
    std::set<QDate> days;
    const auto add = [&](const auto& entries, const auto& dayOf) {
        std::ranges::transform(entries, std::inserter(days, days.end()), dayOf);
    };
    add(record.visits, [](const Visit& visit) { return visit.seen.date(); });
    add(record.intakes, [](const Intake& intake) { return intake.taken.date(); });
    add(record.ftnds, [](const Ftnd& test) { return test.taken.date(); });
    add(record.sessions, [](const Session& session) { return session.started.date(); });
    add(record.episodes,
        [](const Episode& episode) { return std::min(episode.attempt.setOn, episode.attempt.quitDate); });
    if (days.empty() && !record.diary.empty())
        return dateOf(record.diary.front().day);
    return days.empty() ? QDate() : *days.begin();
}

void disguiseRecord(SharedRecord& record, const Disguise& disguise, const OutcomeRules& rules)
{
    const Patient real = record.patient;
    // One known date, such as the day on which a whole list was imported, gives the shift away. So nothing keeps a
    // date from before the patient's care, and the birth date tells only their age when that began.
    const QDate began = firstDayOf(record);
    const QDate first = began.isValid() ? began.addDays(disguise.days) : QDate(today().year() - 2, 1, 1);
    // Built anew, so that a field that is added later stays behind.
    record.patient = {.id = real.id,
                      .code = disguise.pseudonym,
                      .name = disguise.pseudonym,
                      .born = first.addYears(-real.ageOn(began.isValid() ? began : today())).addMonths(-6),
                      .sex = real.sex,
                      .pregnant = real.pregnant,
                      .researchConsent = real.researchConsent,
                      .spo2Scale2 = real.spo2Scale2};
    for (const auto& [since, status] : real.smoking)
        record.patient.smoking[!began.isValid() || since <= began || record.patient.smoking.empty()
                                   ? first
                                   : since.addDays(disguise.days)] = status;
    disguiseCare(record, disguise, rules);
    disguiseDiary(record, disguise);
}

} // namespace

SharedRecord identifiedRecord(Clinic& clinic, Id patient)
{
    Tracking tracking = Tracking::load(clinic, patient);
    return {PatientRecord::load(clinic, patient).withoutVoided(), std::move(tracking.diary), std::move(tracking.plans),
            std::move(tracking.weeks)};
}

void shareRecords(Clinic& clinic, Sharing sharing, const std::function<void(const SharedRecord&)>& take,
                  const Progress& progress)
{
    clinic.requireAdministrator();

    const bool disguises = !sharing.identified && !clinic.isResearchCopy();
    const OutcomeRules rules = clinic.rules();
    const auto consenting = consentingPatients(clinic);
    std::multimap<QString, Id> patients;
    for (const PatientEntry& entry : searchPatients(clinic))
        if (sharing.withoutConsent || std::ranges::binary_search(consenting, entry.id))
            patients.emplace(disguises ? Disguise(clinic, entry.id).pseudonym : entry.code, entry.id);
    if (patients.empty())
        fail(ErrorKind::BadInput, tr("No patient has consented to research, so there is nothing to export."));
    clinic.transact([&] {
        clinic.audit(sharing.withoutConsent ? "research.unconsented" : "research.export");
        for (const auto& [code, id] : patients)
            if (sharing.identified)
                clinic.audit("patient.identified", id, id);
    });
    const Database::Snapshot oneState(clinic.database());
    int done = 0;
    for (const auto& [code, id] : patients) {
        progress.report(1.0 * done++ / sizeOf(patients));
        SharedRecord record = identifiedRecord(clinic, id);
        if (disguises)
            disguiseRecord(record, {clinic, id}, rules);
        take(record);
    }
}

std::map<Id, QString> sharedUserNames(Clinic& clinic, Sharing sharing)
{
    std::map<Id, QString> names;
    for (const User& user : usersOf(clinic))
        names[user.id] = sharing.identified || clinic.isResearchCopy() ? user.name : u"Clinician %1"_s.arg(user.id);
    return names;
}

} // namespace nico
