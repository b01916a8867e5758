#include "core/records/care/worklist.h"

#include "core/base/text/dates.h"
#include "core/records/plans/tracking.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/contacts.h"
#include "core/store/rows/patients.h"

namespace nico {
namespace {

void addAppointments(Clinic& clinic, std::vector<Errand>& errands)
{
    const QDate day = today();
    const auto booked = bookedUpTo(clinic, day);
    for (const Appointment& one : booked)
        if (one.due.date() == day)
            errands.push_back({Errand::Kind::Appointment, one.patient, one.due.toString(u"HH:mm")});
    for (auto one = booked.rbegin(); one != booked.rend(); ++one)
        if (one->due.date() < day && one->due.date() >= day.addDays(-missedDaysListed))
            errands.push_back({Errand::Kind::Missed, one->patient, formatMoment(one->due)});
}

void addFollowUps(Clinic& clinic, std::vector<Errand>& errands)
{
    const OutcomeRules rules = clinic.rules();
    const QDate day = today();
    std::multimap<QDate, Errand> byLastDay;
    for (const int weeks : followUpWeeks) {
        const Window fromToday = rules.windowOf(day, weeks);
        for (const Episode& episode : episodesBetween(clinic, day.addDays(fromToday.closes.daysTo(day)),
                                                      day.addDays(fromToday.opens.daysTo(day)))) {
            const FollowUp followUp = episode.followUp(weeks, rules, day);
            if (followUp.outcome != Outcome::Due)
                continue;
            const QDate last = followUp.window.closes;
            const QString text = last == day                      ? tr("%1: lapses today")
                                 : day.daysTo(last) < lapsingDays ? tr("%1: about to lapse, on %2")
                                                                  : tr("%1: by %2");
            byLastDay.insert(
                {last,
                 {Errand::Kind::FollowUp, episode.attempt.patient,
                  last == day ? text.arg(followUpLabel(weeks)) : text.arg(followUpLabel(weeks), formatDate(last))}});
        }
    }
    for (auto& [last, errand] : byLastDay)
        errands.push_back(std::move(errand));
}

void addContactDetails(Clinic& clinic, Errand& errand, QDate callsSince)
{
    const Patient patient = loadPatient(clinic, errand.patient);
    errand.code = patient.code;
    errand.name = patient.name;
    errand.allowsContact = patient.allowsContact;
    errand.phone = patient.allowsContact ? patient.phone : QString();
    for (const Call& call : callsOf(clinic, patient.id)) {
        if (call.made.date() >= callsSince) {
            errand.lastCall = call;
            ++errand.calls;
        }
    }
}

} // namespace

std::vector<Errand> errandsForToday(Clinic& clinic, const Progress& progress)
{
    const Database::Interruptible cancellable(clinic.database(), progress.stop);
    const Database::Snapshot oneState(clinic.database());
    std::vector<Errand> errands;
    for (const Alert& alert : openAlerts(clinic))
        errands.push_back({Errand::Kind::Alert, alert.patient,
                           u"%1 · %2"_s.arg(alert.describe(), formatMoment(alert.raised)), alert.source});
    addAppointments(clinic, errands);
    addFollowUps(clinic, errands);
    for (const auto& [patient, standing] : patientsOffPlan(clinic, progress))
        errands.push_back({Errand::Kind::OffPlan, patient, standing.description});
    const QDate callsSince = today().addDays(-28);
    for (Errand& errand : errands)
        addContactDetails(clinic, errand, callsSince);
    return errands;
}

} // namespace nico
