#include "ui/pages/patients/session_panel.h"

#include "core/base/text/dates.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/session_content.h"

#include <QAction>

namespace nico {

SessionPanel::SessionPanel(Desk& desk) : Page(desk), m_view(new DocumentView("sessionView"))
{
    m_alertAction = button(tr("Record what was done…"), "alertAction",
                           [this, &desk] { recordAlertAction(this, desk, {m_session}); });
    m_recordAgain = button(tr("Record again"), "recordAgain", [this, &desk] { emit desk.recordingWanted(m_patient); });
    m_takeFtnd = button(tr("Take the FTND…"), "sessionFtnd",
                        [this, &desk] { takeFtnd(this, desk, loadPatient(clinic(), m_patient)); });
    m_entries =
        button(tr("Add blood pressure…"), "addPressure", [this, &desk] { editSessionEntries(this, desk, m_session); });

    connect(&desk, &Desk::patientGone, this, [this](Id patient) { m_session = patient == m_patient ? 0 : m_session; });
    // They never show all at once, and together would widen the window.
    for (QPushButton* occasional : {m_alertAction, m_recordAgain, m_takeFtnd, m_entries})
        occasional->hide();

    QPushButton* correct = menuButton(tr("Correct"), "correct");
    addMenuAction(correct, tr("Blood pressure or last cigarette…"), "editEntries",
                  [this, &desk] { editSessionEntries(this, desk, m_session); });
    addMenuAction(correct, tr("Move to another patient…"), "moveSession",
                  [this, &desk] { askToMoveSession(this, desk, m_session); });
    m_void = addMenuAction(correct, tr("Void the session…"), "voidSession",
                           [this, &desk] { askToVoidSession(this, desk, m_session); });

    fill(this,
         column(
             {row({button(
                       tr("Report"), "sessionReport",
                       [this, &desk] { desk.show(this, sessionReport(clinic(), m_patient, m_session), u"session"_s); },
                       ButtonKind::Primary),
                   m_alertAction, m_recordAgain, m_takeFtnd, m_entries, stretch, correct},
                  8),
              m_view},
             4));
}

void SessionPanel::setSession(Id session)
{
    if (std::exchange(m_session, session) != session)
        refreshIfShown();
}

void SessionPanel::refresh()
{
    if (m_session == 0)
        return;
    const Assessment assessment = assessSession(clinic(), m_session);
    const Session& session = assessment.session;
    m_patient = session.patient;
    const bool sound = session.shortfall().isEmpty() && !session.isVoid();
    m_alertAction->setVisible(std::ranges::any_of(assessment.alerts, &Alert::isOpen));
    m_recordAgain->setVisible(!sound);
    m_takeFtnd->setVisible(sound && !assessment.knownLevel && session.started.daysTo(now()) <= ftndLabelDays);
    m_entries->setVisible(sound && !session.pressure);
    m_void->setEnabled(!session.isVoid());
    Blocks blocks = sessionBlocks(clinic(), assessment);
    for (const auto& [when, author, reason] : reasonsFor(clinic(), "sessions", m_session))
        blocks << Paragraph{tr("Corrected by %1 on %2: %3").arg(author, formatMoment(when), reason), Tone::Muted};
    m_view->setBlocks(blocks);
}

} // namespace nico
