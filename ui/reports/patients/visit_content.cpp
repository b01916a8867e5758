#include "ui/reports/patients/visit_content.h"

#include "core/records/care/timeline.h"
#include "core/records/patients/medicines.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/session_content.h"

namespace nico {
namespace {

bool isCorrected(const Alert& alert, const PatientRecord& record)
{
    return alert.source.visit != 0 && alert.isCorrectedIn(record.visit(alert.source.visit));
}

/// For readers outside the clinic: with no instructions, and without an alert on a reading that has been corrected
/// since.
Blocks reportedAlerts(const Visit& visit, const PatientRecord& record)
{
    Blocks blocks;
    for (const Alert& alert : alertsAt(visit, record))
        if (!isCorrected(alert, record))
            blocks << (alert.isOpen() ? Paragraph{tr("Medical alert") + u": "_s + alert.describe(), Tone::Alert}
                                      : alertParagraph(alert));
    return blocks;
}

/// A visit that ends one attempt and begins the next tells of the first, and then names the new date.
void addQuitDates(Facts& facts, const PatientRecord& record, QDate day)
{
    const Episode *followed = record.episodeOn(day.addDays(-1)), *current = record.episodeOn(day);
    if (!current)
        return;
    const bool beginsAnother = followed && followed != current;
    facts.entries.insert(facts.entries.begin(), {beginsAnother ? tr("Earlier quit date") : tr("Quit date"),
                                                 formatDate((beginsAnother ? followed : current)->attempt.quitDate)});
    if (beginsAnother)
        facts.entries.emplace_back(tr("New quit date"), formatDate(current->attempt.quitDate));
}

/// The findings, with the quit date and what else was measured on that day.
Facts visitFacts(const PatientChart& chart, const Visit& visit)
{
    const PatientRecord record = chart.record.withoutVoided();
    const QDate day = visit.seen.date();
    Facts facts{findingsAt(visit, record, chart.clinic.rules)};
    addQuitDates(facts, record, day);
    for (const Ftnd& test : record.ftnds)
        if (test.taken.date() == day)
            facts.entries.emplace_back(u"FTND"_s, tr("%1 of %2").arg(test.total()).arg(highestFtnd) + u", "_s +
                                                      labelOf(chart.clinic.banding.levelOf(test.total())));
    for (const Session& session : record.sessions)
        if (session.started.date() == day && !describeSession(session).isEmpty())
            facts.entries.emplace_back(tr("Vital signs"), describeSession(session));
    if (record.visits.empty() || record.visits.back().id != visit.id)
        return facts;
    if (!record.patient.medicines.isEmpty())
        facts.entries.emplace_back(tr("Other medicines"), record.patient.medicines);
    if (const Appointment* booked = record.bookedAppointment())
        facts.entries.emplace_back(tr("Next appointment"), formatMoment(booked->due));
    return facts;
}

} // namespace

QString visitTitle(const Visit& visit)
{
    return (visit.byPhone ? tr("Phone contact of %1, by %2") : tr("Visit of %1, by %2"))
        .arg(formatDate(visit.seen.date()), visit.heldByName);
}

QString describeEffects(const PatientRecord& record, const Visit& visit, const QString& introduction)
{
    QStringList lines;
    if (const Agreement* agreement = record.agreementAt(visit.id))
        lines << u"%1: %2"_s.arg(tr("Quit date"), formatDate(agreement->quitDate));
    if (const QStringList added = medicinesAdded(visit.medicinesBefore, visit.medicinesAfter); !added.isEmpty())
        lines << u"%1: %2"_s.arg(tr("Other medicines"), added.join(u", "));
    if (const Appointment* booked = record.bookedAppointment(); booked && booked->bookedAt == visit.id)
        lines << u"%1: %2"_s.arg(tr("Next appointment"), formatMoment(booked->due));
    return lines.isEmpty() ? QString() : (QStringList(introduction) + lines).join(u"\n• ");
}

std::vector<Alert> alertsAt(const Visit& visit, const PatientRecord& record)
{
    auto alerts = record.alerts;
    std::erase_if(alerts, [&](const Alert& alert) {
        const bool isOfVoidedVisit = alert.source.visit != 0 && !record.visit(alert.source.visit).voidReason.isEmpty();
        return alert.source.visit != visit.id && (alert.raised.date() != visit.seen.date() || isOfVoidedVisit);
    });
    return alerts;
}

Paragraph cautionParagraph(const Caution& caution)
{
    return {caution.text, caution.isSerious ? Tone::Alert : Tone::Warning};
}

Blocks visitBlocks(const PatientChart& chart, const Visit& visit)
{
    const PatientRecord& record = chart.record;
    Blocks blocks;
    for (const Alert& alert : alertsAt(visit, record)) {
        blocks << alertParagraph(alert);
        if (isCorrected(alert, record))
            blocks << Paragraph{tr("That reading has been corrected since."), Tone::Muted};
    }
    if (!visit.voidReason.isEmpty())
        blocks << Paragraph{tr("This visit was voided: %1").arg(visit.voidReason), Tone::Warning};
    else if (visit.deniesSmoking() && visit.co >= chart.clinic.rules.cutOffFor(visit.pregnant))
        blocks << Paragraph{tr("No smoking was reported, yet the CO is not below the cut-off. Ask again, and about "
                               "other sources such as a faulty gas appliance."),
                            Tone::Warning};
    if ((visit.pressure || visit.pulse || visit.spo2) && record.patient.ageOn(visit.seen.date()) < youngestChartAge)
        blocks << adultBandsCaution(false);
    return blocks << Heading{visitTitle(visit)} << visitFacts(chart, visit);
}

Grid visitHistory(const std::vector<Visit>& visits)
{
    Grid grid{{tr("Date"), tr("Smoked since last time"), tr("Aids"), tr("A day"), tr("CO (ppm)")}, {}, 3};
    const QString none = formatNumber(missingValue);
    for (const Visit& visit : visits)
        grid.rows.push_back({formatDate(visit.seen.date()),
                             !visit.voidReason.isEmpty() ? tr("Voided")
                             : visit.smoked              ? labelOf(*visit.smoked)
                                                         : none,
                             visit.aids.empty() ? none : labelOf(visit.aids),
                             visit.perDay ? typedText(visit.perDay) : none, visit.co ? typedText(visit.co) : none});
    return grid;
}

QString visitSummary(const VisitChart& chart)
{
    const auto& [record, visit] = std::tie(chart.record, chart.visit);
    QStringList lines{u"%1: %2"_s.arg(chart.clinic.name, visitTitle(visit)),
                      record.patient.name + u" · "_s + identityLine(record.patient)};
    if (chart.clinic.isDemo)
        lines.prepend(simulatedNotice());
    for (const Block& alert : reportedAlerts(visit, record))
        lines << std::get<Paragraph>(alert).text;
    for (const auto& [name, value] : visitFacts(chart, visit).entries)
        lines << u"%1: %2"_s.arg(name, value);

    return toPlainText({Paragraph{lines.join(u'\n')}});
}

Document doctorLetter(const VisitChart& chart)
{
    const auto& [record, visit] = std::tie(chart.record, chart.visit);
    const Patient& patient = record.patient;
    Blocks blocks{
        Facts{{{tr("Addressed to"), patient.doctor.isEmpty() ? tr("The patient's doctor") : patient.doctor},
               {tr("Date"), formatDate(today())}}},
        Paragraph{tr("Dear colleague,")},
        Paragraph{(patient.died.isValid() ? tr("Your patient %1, born %2, was in the care of our stop-smoking service, "
                                               "and has died. This is what we found on %3.")
                                          : tr("Your patient %1, born %2, is in the care of our stop-smoking service. "
                                               "This is what we found on %3."))
                      .arg(patient.name, formatDate(patient.born), formatDate(visit.seen.date()))}};
    // The note was written for the clinic.
    Visit shared = visit;
    shared.note.clear();
    blocks << reportedAlerts(visit, record) << visitFacts(chart, shared);
    if (const auto caution = pregnancyCaution(visit.pregnant, visit.aids))
        blocks << cautionParagraph(*caution);
    if (!patient.medicines.isEmpty() && !patient.died.isValid())
        blocks << Paragraph{tr("The patient tells us that they take: %1. Stopping smoking can change how other "
                               "medicines act. Please review them with this in mind.")
                                .arg(patient.medicines),
                            Tone::Note};
    if (const QStringList affected = affectedAmong(patient.medicines); !affected.isEmpty() && !patient.died.isValid())
        blocks << Paragraph{tr("Stopping or restarting smoking strongly affects %1.").arg(affected.join(u", ")),
                            Tone::Alert};
    blocks << Paragraph{tr("Yours sincerely,")}
           << Paragraph{u"%1, %2"_s.arg(chart.clinic.user.name, chart.clinic.name)};
    return patientDocument(chart, tr("Letter to the patient's doctor"), blocks);
}

} // namespace nico
