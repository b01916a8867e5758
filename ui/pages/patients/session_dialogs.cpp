#include "ui/pages/patients/session_dialogs.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/alerts.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/views/session.h"
#include "ui/pages/patients/correction_dialogs.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/session_content.h"
#include "ui/widgets/form_dialog.h"

#include <QRegularExpression>

namespace nico {
EntryFields addEntries(FormDialog& dialog)
{
    EntryFields entries;
    dialog.add(tr("Blood pressure (mmHg)"), entries.pressure);
    dialog.add(tr("Minutes since last cigarette"), entries.minutes);
    return entries;
}

void EntryFields::show(const SessionEntries& entries) const
{
    pressure->setText(entries.pressure ? entries.pressure->text() : QString());
    minutes->setText(entries.minutesSinceCigarette ? QString::number(*entries.minutesSinceCigarette) : QString());
}

SessionEntries EntryFields::read() const
{
    SessionEntries entries;
    entries.pressure =
        pressure->text().trimmed().isEmpty() ? std::nullopt : std::optional(parseBloodPressure(pressure->text()));
    static const QRegularExpression duration(uR"(^(\d{1,5}) ?(m|mins?|minutes?|(h|hours?))?$)"_s);
    const QString typed = folded(minutes->text());
    const auto match = duration.match(typed);
    if (!typed.isEmpty() && !match.hasMatch())
        fail(ErrorKind::BadInput,
             tr("\"%1\" is not a number of minutes. Write it like 45, or 3 h.").arg(minutes->text()));
    entries.minutesSinceCigarette =
        typed.isEmpty() ? std::nullopt : std::optional(match.captured(1).toInt() * (match.hasCaptured(3) ? 60 : 1));
    return entries;
}

void editSessionEntries(QWidget* parent, Desk& desk, Id sessionId, const EntryFields* typed)
{
    const SessionResult result = desk.fetch(parent, [&](Clinic& clinic) { return viewSession(clinic, sessionId); });
    const Session& session = result.session;
    FormDialog dialog(parent, "entriesDialog", tr("Session of %1").arg(formatMoment(session.started)), tr("Save"));
    dialog.setSubtitle(namedPatientLine(result.patient));
    const EntryFields entries = addEntries(dialog);
    entries.show(session.entries());
    if (typed) {
        entries.pressure->setText(typed->pressure->text());
        entries.minutes->setText(typed->minutes->text());
        dialog.add(label(tr("The recording is saved, but one of these could not be read."), Tone::Warning));
    }
    dialog.run([&] {
        desk.run(&dialog, [&, wanted = entries.read()](Clinic& clinic) {
            correctEntries(clinic, sessionId, session.entries(), wanted);
        });
    });
}

void recordAlertAction(QWidget* parent, Desk& desk, const std::vector<Alert>& alerts)
{
    const Patient patient = desk.fetchChart(parent, alerts.at(0).patient).record.patient;
    QStringList lines{namedPatientLine(patient), {}};
    for (const Alert& alert : alerts)
        lines << alert.describe();
    askForText(
        parent, tr("Close the alert"), lines.join(u'\n'), tr("What was done"), tr("Save"),
        [&](const QString& action) { desk.run(parent, [&](Clinic& clinic) { closeAlerts(clinic, alerts, action); }); });
}

void askToVoidSession(QWidget* parent, Desk& desk, const Session& session)
{
    askToVoid(parent, desk, session.patient, tr("Session of %1").arg(formatMoment(session.started)), {},
              [&](Clinic& clinic, const QString& reason) { voidSession(clinic, session, reason); });
}

void askToMoveSession(QWidget* parent, Desk& desk, const Session& session)
{
    const Id target = askToMove(parent, desk, session.patient, tr("Session of %1").arg(formatMoment(session.started)),
                                tr("Its alerts go along."), [&](Clinic& clinic, Id to, const QString& reason) {
                                    moveSession(clinic, session, to, reason);
                                });
    if (target != 0)
        emit desk.patientWanted(target, session.id);
}

} // namespace nico
