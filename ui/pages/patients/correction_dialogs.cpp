#include "ui/pages/patients/correction_dialogs.h"

#include "ui/pages/patients/patient_dialogs.h"
#include "ui/reports/letterhead.h"
#include "ui/widgets/form_dialog.h"

namespace nico {
namespace {

QString lineOf(QWidget* parent, Desk& desk, Id patient)
{
    return namedPatientLine(desk.fetchChart(parent, patient).record.patient);
}

QString paragraphs(QStringList texts)
{
    texts.removeAll(QString());
    return texts.join(u"\n\n");
}

} // namespace

bool askToVoid(QWidget* parent, Desk& desk, Id patient, const QString& what, const QString& effects,
               const VoidCommand& command)
{
    const QString text = paragraphs(
        {lineOf(parent, desk, patient), tr("It stays on file with your reason, and no longer counts."), effects});
    return askForText(parent, tr("Void: %1").arg(what), text, tr("Reason"), tr("Void"), [&](const QString& reason) {
        desk.run(parent, [&](Clinic& clinic) { command(clinic, reason); });
    });
}

Id askToMove(QWidget* parent, Desk& desk, Id patient, const QString& what, const QString& effects,
             const MoveCommand& command)
{
    const Id target = pickPatient(parent, desk, tr("Whose is it?"));
    if (target == 0)
        return 0;
    const QString text =
        paragraphs({tr("From: %1\nTo: %2").arg(lineOf(parent, desk, patient), lineOf(parent, desk, target)), effects});
    const auto move = [&](const QString& reason) {
        desk.run(parent, [&](Clinic& clinic) { command(clinic, target, reason); });
    };
    return askForText(parent, tr("Move: %1").arg(what), text, tr("Reason"), tr("Move"), move) ? target : 0;
}

} // namespace nico
