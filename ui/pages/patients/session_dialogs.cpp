#include "ui/pages/patients/session_dialogs.h"

#include "core/base/text/dates.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"
#include "core/store/rows/sessions.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/session_content.h"
#include "ui/widgets/form_dialog.h"

#include <QRegularExpression>

namespace nico {
SessionEntries addEntries(FormDialog& dialog)
{
    SessionEntries entries;
    dialog.add(tr("Blood pressure (mmHg)"), entries.pressure);
    dialog.add(tr("Minutes since last cigarette"), entries.minutes);
    return entries;
}

void SessionEntries::show(const Session& session) const
{
    pressure->setText(session.pressure ? session.pressure->text() : QString());
    minutes->setText(session.minutesSinceCigarette ? QString::number(*session.minutesSinceCigarette) : QString());
}

void SessionEntries::readInto(Session& session) const
{
    session.pressure =
        pressure->text().trimmed().isEmpty() ? std::nullopt : std::optional(parseBloodPressure(pressure->text()));
    static const QRegularExpression duration(uR"(^(\d{1,5}) ?(m|mins?|minutes?|(h|hours?))?$)"_s);
    const QString typed = folded(minutes->text());
    const auto match = duration.match(typed);
    if (!typed.isEmpty() && !match.hasMatch())
        fail(ErrorKind::BadInput,
             tr("\"%1\" is not a number of minutes. Write it like 45, or 3 h.").arg(minutes->text()));
    session.minutesSinceCigarette =
        typed.isEmpty() ? std::nullopt : std::optional(match.captured(1).toInt() * (match.hasCaptured(3) ? 60 : 1));
}

void editSessionEntries(QWidget* parent, Desk& desk, Id sessionId, const SessionEntries* typed)
{
    Session session = loadSession(desk.clinic(), sessionId);
    FormDialog dialog(parent, "entriesDialog", tr("Session of %1").arg(formatMoment(session.started)), tr("Save"));
    const SessionEntries entries = addEntries(dialog);
    entries.show(session);
    if (typed) {
        entries.pressure->setText(typed->pressure->text());
        entries.minutes->setText(typed->minutes->text());
        dialog.add(label(tr("The recording is saved, but one of these could not be read."), Tone::Warning));
    }
    if (dialog.run([&] {
            entries.readInto(session);
            requireUnchanged(desk.clinic(), "sessions", sessionId, session.revision);
            annotateSession(desk.clinic(), sessionId, session.pressure, session.minutesSinceCigarette);
        }))
        emit desk.changed();
}

void recordAlertAction(QWidget* parent, Desk& desk, AlertSource source)
{
    QStringList lines;
    for (const Alert& alert : alertsOf(desk.clinic(), source))
        if (alert.isOpen())
            lines << alert.describe();
    if (askForText(parent, tr("Close the alert"), lines.join(u'\n'), tr("What was done"), tr("Save"),
                   [&](const QString& action) { closeAlerts(desk.clinic(), source, action); }))
        emit desk.changed();
}

void askToVoidSession(QWidget* parent, Desk& desk, Id session)
{
    if (askForText(parent, tr("Void the session"),
                   tr("It stays on file with your reason, and no longer counts for models or reports."), tr("Reason"),
                   tr("Void"), [&](const QString& reason) { voidSession(desk.clinic(), session, reason); }))
        emit desk.changed();
}

void askToMoveSession(QWidget* parent, Desk& desk, Id session)
{
    const Id target = pickPatient(parent, desk, tr("Whose session is it?"));
    if (target == 0)
        return;
    const Patient patient = loadPatient(desk.clinic(), target);
    if (askForText(parent, tr("Move the session"),
                   tr("It goes to %1 (%2), with its alerts.").arg(patient.name, identityLine(patient)), tr("Reason"),
                   tr("Move"), [&](const QString& reason) { moveSession(desk.clinic(), session, target, reason); })) {
        emit desk.patientWanted(target, session);
        emit desk.changed();
    }
}

} // namespace nico
