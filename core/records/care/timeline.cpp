#include "core/records/care/timeline.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "core/records/care/visit_rules.h"

namespace nico {
namespace {

QString unlessVoided(const QString& voidReason, const QString& detail)
{
    return voidReason.isEmpty() ? detail : tr("Voided: %1").arg(voidReason);
}

void addCare(std::vector<Event>& events, const PatientRecord& record, const OutcomeRules& rules)
{
    for (const Intake& intake : record.intakes)
        events.push_back(
            {intake.taken.date(), tr("Intake"),
             unlessVoided(intake.voidReason, intake.packYears()
                                                 ? tr("%1 pack-years").arg(formatNumber(*intake.packYears(), 1))
                                                 : QString())});
    for (const Ftnd& test : record.ftnds)
        events.push_back({test.taken.date(), u"FTND"_s,
                          unlessVoided(test.voidReason, tr("%1 of %2").arg(test.total()).arg(highestFtnd))});
    for (const Session& session : record.sessions)
        events.push_back(
            {session.started.date(), tr("Session"), unlessVoided(session.voidReason, describeSession(session))});
    for (const Visit& visit : record.visits) {
        QStringList parts;
        for (const auto& [name, value] : findingsAt(visit, record, rules))
            parts << u"%1: %2"_s.arg(name, value);
        events.push_back({visit.seen.date(), visit.byPhone ? tr("Phone contact") : tr("Visit"),
                          unlessVoided(visit.voidReason, parts.join(u" · "))});
    }
    for (const Episode& episode : record.episodes) {
        const Attempt& attempt = episode.attempt;
        const QString text =
            attempt.origin == Origin::EnteredLate ? tr("Entered on %1. Aids: %2") : tr("Agreed on %1. Aids: %2");
        events.push_back(
            {attempt.quitDate, tr("Quit date"), text.arg(formatDate(attempt.setOn), labelOf(attempt.aids))});
        if (attempt.movedAway.isValid())
            events.push_back({attempt.movedAway, labelOf(Departure::Moved)});
        for (const int weeks : followUpWeeks)
            if (const FollowUp followUp = episode.followUp(weeks, rules, today());
                followUp.isImported || (followUp.outcome == Outcome::Lost && followUp.window.closes < today()))
                events.push_back({std::min(followUp.window.closes, today()), followUpLabel(weeks), labelOf(followUp)});
    }
}

void addContacts(std::vector<Event>& events, const PatientRecord& record)
{
    for (const Alert& alert : record.alerts)
        events.push_back({alert.raised.date(), tr("Medical alert"),
                          alert.describe() + u" · "_s + (alert.isOpen() ? tr("Still open") : alert.action)});
    for (const Plan& plan : record.tracking.plans)
        events.push_back({plan.made, tr("Plan"), labelOf(plan.kind)});
    for (Appointment appointment : record.appointments) {
        if (appointment.status == Appointment::Status::Booked && appointment.due.date() < today())
            appointment.status = Appointment::Status::Missed;
        if (appointment.status != Appointment::Status::Attended)
            events.push_back({appointment.due.date(), tr("Appointment"),
                              appointment.due.toString(u"HH:mm · ") + labelOf(appointment.status)});
    }
    for (const Call& call : record.calls)
        events.push_back({call.made.date(), tr("Call"),
                          labelOf(call.result) + (call.note.isEmpty() ? QString() : u" · "_s + call.note)});
}

void addConsents(std::vector<Event>& events, const PatientRecord& record)
{
    for (const ConsentChange& change : record.consents)
        events.push_back({change.changed.date(), tr("Consent"), labelOf(change)});
}

} // namespace

QString describeSession(const Session& session)
{
    QStringList parts;
    for (const Vital vital : {Vital::Spo2, Vital::Pulse})
        if (const Summary summary = session.summaryOf(vital); summary.count > 0)
            parts << infoOf(vital).label + u' ' + formatNumber(summary.mean) + infoOf(vital).unit;
    if (session.pressure)
        parts << tr("%1 mmHg").arg(session.pressure->text());
    return parts.join(u" · ");
}

std::vector<Event> timelineOf(const PatientRecord& record, const OutcomeRules& rules)
{
    std::vector<Event> events;
    addConsents(events, record);
    if (record.patient.died.isValid())
        events.push_back({record.patient.died, labelOf(Departure::Died)});
    addCare(events, record, rules);
    addContacts(events, record);
    std::ranges::stable_sort(events, {}, &Event::day);
    std::ranges::reverse(events);
    return events;
}

std::vector<std::pair<QString, QString>> findingsAt(const Visit& visit, const PatientRecord& record,
                                                    const OutcomeRules& rules)
{
    std::vector<std::pair<QString, QString>> findings;
    const auto add = [&](const QString& name, const auto& value, const auto& describe) {
        if (value)
            findings.emplace_back(name, describe(*value));
    };
    const auto byLabel = [](auto value) { return labelOf(value); };
    const auto outOfFive = [](int value) { return tr("%1 of %2").arg(value).arg(5); };
    for (const Episode& episode : record.episodes) {
        const auto window = episode.windowOn(visit.seen.date(), rules);
        if (episode.attempt.id != visit.attempt || !visit.sinceGrace || !window)
            continue;

        const Outcome outcome = episode.followUp(window->weeks, rules, visit.seen.date()).outcome;
        Episode alone = episode;
        std::erase_if(alone.answers, [&](const FollowUpAnswer& answer) { return answer.visit != visit.id; });
        const bool isItsOwn = alone.followUp(window->weeks, rules, visit.seen.date()).outcome == outcome;
        findings.emplace_back(followUpLabel(window->weeks),
                              isItsOwn ? labelOf(outcome) : tr("%1, as found at another visit").arg(labelOf(outcome)));
    }
    if (visit.pregnant)
        findings.emplace_back(tr("Pregnant"), tr("Yes"));
    const SmokedSince since = smokedSinceAt(record, visit);
    const QString sinceLastTime = since.day.isValid() ? tr("Smoked since last time") : tr("Smoked lately");
    add(since.isQuitDate ? tr("Smoked since the quit date") : sinceLastTime, visit.smoked, byLabel);
    add(tr("Cigarettes a day"), visit.perDay, [](double count) { return typedText(count); });
    add(tr("Breath CO"), visit.co,
        [&](int co) { return tr("%1 ppm (cut-off %2)").arg(co).arg(rules.cutOffFor(visit.pregnant)); });
    add(tr("Blood pressure"), visit.pressure,
        [](BloodPressure pressure) { return tr("%1 mmHg").arg(pressure.text()); });
    for (const Vital vital : {Vital::Pulse, Vital::Spo2})
        add(infoOf(vital).label, visit.vitals()[vital],
            [&](double value) { return formatNumber(value) + infoOf(vital).unit; });
    add(tr("Smoked since day 14"), visit.sinceGrace, byLabel);
    add(tr("Smoked in the last 7 days"), visit.smokedThisWeek, yesOrNo);
    add(tr("Cotinine"), visit.cotinine,
        [&](double level) { return u"%1 ng/mL, %2"_s.arg(typedText(level), labelOf(visit.specimen)); });
    add(tr("Vapes"), visit.vapes, yesOrNo);
    add(tr("Smokeless tobacco"), visit.usesSmokeless, yesOrNo);
    if (!visit.aids.empty())
        findings.emplace_back(tr("Aids"), labelOf(visit.aids));
    add(tr("Use of the aids"), visit.aidUse, byLabel);
    add(tr("Craving"), visit.craving, outOfFive);
    add(tr("Low mood"), visit.lowMood, outOfFive);
    for (const auto& entry : {std::pair(tr("Side effects"), visit.sideEffects),
                              {tr("Prescriber told"), visit.prescriberTold ? tr("Yes") : QString()},
                              {tr("Note"), visit.note}})
        if (!entry.second.isEmpty())
            findings.push_back(entry);
    return findings;
}

} // namespace nico
