#include "ui/reports/patients/visit_content.h"

#include "core/records/care/care.h"
#include "core/records/care/timeline.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/contacts.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/session_content.h"

namespace nico {
namespace {

QString visitTitle(const Visit& visit)
{
    return (visit.byPhone ? tr("Phone contact of %1, by %2") : tr("Visit of %1, by %2"))
        .arg(formatDate(visit.seen.date()), visit.author);
}

std::vector<Alert> alertsAt(Clinic& clinic, const Visit& visit, const PatientRecord& record)
{
    auto alerts = allAlertsOf(clinic, visit.patient);
    std::erase_if(alerts, [&](const Alert& alert) {
        return alert.source.visit != visit.id &&
               (alert.source.session == 0 || alert.raised.date() != visit.seen.date() ||
                std::ranges::count(record.sessions, alert.source.session, &Session::id) == 0);
    });
    return alerts;
}

/// For readers outside the clinic: with no instructions, and without an alert on a CO that has been corrected since.
Blocks reportedAlerts(Clinic& clinic, const Visit& visit, const PatientRecord& record)
{
    Blocks blocks;
    for (const Alert& alert : alertsAt(clinic, visit, record))
        if (!alert.co || alert.co == visit.co)
            blocks << (alert.isOpen() ? Paragraph{tr("Medical alert") + u": "_s + alert.describe(), Tone::Alert}
                                      : alertParagraph(alert));
    return blocks;
}

/// The findings, with the quit date and what else was measured on that day.
Facts visitFacts(Clinic& clinic, const Visit& visit, const PatientRecord& whole)
{
    const PatientRecord record = whole.withoutVoided();
    const QDate day = visit.seen.date();
    Facts facts{findingsAt(visit, record, clinic.rules())};
    if (const auto episode = episodeOn(clinic, visit.patient, day))
        facts.entries.insert(facts.entries.begin(), {tr("Quit date"), formatDate(episode->attempt.quitDate)});
    for (const Ftnd& test : record.ftnds)
        if (test.taken.date() == day)
            facts.entries.emplace_back(u"FTND"_s, tr("%1 of %2").arg(test.total()).arg(highestFtnd) + u", "_s +
                                                      labelOf(clinic.banding().levelOf(test.total())));
    for (const Session& session : record.sessions)
        if (session.started.date() == day)
            facts.entries.emplace_back(tr("Vital signs"), describeSession(session));
    if (record.visits.empty() || record.visits.back().id != visit.id)
        return facts;
    if (!record.patient.medicines.isEmpty())
        facts.entries.emplace_back(tr("Other medicines"), record.patient.medicines);
    if (const auto booked = bookedAppointment(clinic, visit.patient))
        facts.entries.emplace_back(tr("Next appointment"), formatMoment(booked->due));
    return facts;
}

void requireCounts(const Visit& visit)
{
    if (!visit.voidReason.isEmpty())
        fail(ErrorKind::BadInput, tr("This visit was voided: %1").arg(visit.voidReason));
}

} // namespace

Blocks visitBlocks(Clinic& clinic, const Visit& visit, const PatientRecord& record)
{
    Blocks blocks;
    for (const Alert& alert : alertsAt(clinic, visit, record)) {
        blocks << alertParagraph(alert);
        if (alert.co && alert.co != visit.co)
            blocks << Paragraph{tr("That reading has been corrected since."), Tone::Muted};
    }
    if (!visit.voidReason.isEmpty())
        blocks << Paragraph{tr("This visit was voided: %1").arg(visit.voidReason), Tone::Warning};
    else if ((visit.smoked == Amount::None || visit.smokedThisWeek == false) &&
             visit.co >= clinic.rules().cutOffFor(visit.pregnant))
        blocks << Paragraph{tr("No smoking was reported, yet the CO is not below the cut-off. Ask again, and about "
                               "other sources such as a faulty gas appliance."),
                            Tone::Warning};
    return blocks << Heading{visitTitle(visit)} << visitFacts(clinic, visit, record);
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

QString visitSummary(Clinic& clinic, const Visit& visit)
{
    requireCounts(visit);
    const PatientRecord record = PatientRecord::load(clinic, visit.patient);
    QStringList lines{u"%1: %2"_s.arg(clinic.name(), visitTitle(visit)),
                      record.patient.name + u" · "_s + identityLine(record.patient)};
    if (clinic.isDemo())
        lines.prepend(simulatedNotice());
    for (const Block& alert : reportedAlerts(clinic, visit, record))
        lines << std::get<Paragraph>(alert).text;
    for (const auto& [name, value] : visitFacts(clinic, visit, record).entries)
        lines << u"%1: %2"_s.arg(name, value);
    clinic.audit("visit.copy", visit.patient, visit.id);
    return toPlainText({Paragraph{lines.join(u'\n')}});
}

Document doctorLetter(Clinic& clinic, const Visit& visit)
{
    requireCounts(visit);
    const PatientRecord record = PatientRecord::load(clinic, visit.patient);
    const Patient& patient = record.patient;
    Blocks blocks{
        Facts{{{tr("Addressed to"), patient.doctor.isEmpty() ? tr("The patient's doctor") : patient.doctor},
               {tr("Date"), formatDate(today())}}},
        Paragraph{tr("Dear colleague,")},
        Paragraph{
            tr("Your patient %1, born %2, is in the care of our stop-smoking service. This is what we found on %3.")
                .arg(patient.name, formatDate(patient.born), formatDate(visit.seen.date()))}};
    // The note was written for the clinic.
    Visit shared = visit;
    shared.note.clear();
    blocks << reportedAlerts(clinic, visit, record) << visitFacts(clinic, shared, record);
    if (!patient.medicines.isEmpty())
        blocks << Paragraph{tr("The patient tells us that they take: %1. Stopping smoking can change how other "
                               "medicines act. Please review them with this in mind.")
                                .arg(patient.medicines),
                            Tone::Note};
    blocks << Paragraph{tr("Yours sincerely,")} << Paragraph{u"%1, %2"_s.arg(clinic.userName(), clinic.name())};
    return patientDocument(clinic, patient, "patient.letter", tr("Letter to the patient's doctor"), blocks);
}

} // namespace nico
