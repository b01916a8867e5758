#include "ui/pages/patients/session_panel.h"

#include "core/base/text/dates.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/session_content.h"

#include <QAction>

namespace nico {

SessionPanel::SessionPanel(Desk& desk) : Page(desk), m_view(new DocumentView("sessionView"))
{
    m_alertAction = button(tr("Record what was done…"), "alertAction",
                           [this, &desk] { recordAlertAction(this, desk, openAmong(m_shown.alerts)); });
    m_recordAgain =
        button(tr("Record again"), "recordAgain", [this, &desk] { emit desk.recordingWanted(m_shown.patient.id); });
    m_takeFtnd =
        button(tr("Take the FTND…"), "sessionFtnd", [this, &desk] { takeFtnd(this, desk, m_shown.patient.id); });
    m_entries =
        button(tr("Add blood pressure…"), "addPressure", [this, &desk] { editSessionEntries(this, desk, m_session); });

    connect(&desk, &Desk::patientGone, this,
            [this](Id patient) { m_session = patient == m_shown.patient.id ? 0 : m_session; });
    // They never show all at once, and together would widen the window.
    for (QPushButton* occasional : {m_alertAction, m_recordAgain, m_takeFtnd, m_entries})
        occasional->hide();

    QPushButton* correct = menuButton(tr("Correct"), "correct");
    addMenuAction(correct, tr("Blood pressure or last cigarette…"), "editEntries",
                  [this, &desk] { editSessionEntries(this, desk, m_session); });
    addMenuAction(correct, tr("Move to another patient…"), "moveSession",
                  [this, &desk] { askToMoveSession(this, desk, Session(m_shown.session)); });
    m_void = addMenuAction(correct, tr("Void the session…"), "voidSession",
                           [this, &desk] { askToVoidSession(this, desk, Session(m_shown.session)); });

    QWidget* changes = holding(row({m_alertAction, m_recordAgain, m_takeFtnd, m_entries, stretch, correct}, 8));
    setContent(column({row({button(
                                tr("Report"), "sessionReport", [this] { showReport(); }, ButtonKind::Primary),
                            {desk.unlessResearchCopy(changes), 1000},
                            stretch},
                           8),
                       m_view},
                      4));
}

void SessionPanel::setSession(Id session)
{
    if (std::exchange(m_session, session) == session)
        return;
    clear();
    refreshIfShown();
}

void SessionPanel::refresh()
{
    if (m_session != 0)
        load([session = m_session](Clinic& clinic) { return viewSession(clinic, session); },
             [this](const SessionResult& result) { showResult(result); });
}

void SessionPanel::showReport()
{
    const auto read = [patient = m_shown.patient.id, session = m_session](Clinic& clinic) {
        return viewSessionReport(clinic, patient, session);
    };
    desk().show(this, sessionReport(desk().fetch(this, read)), u"session"_s);
}

void SessionPanel::showResult(const SessionResult& result)
{
    m_shown = result;
    const Session& session = result.session;
    const bool sound = session.shortfall().isEmpty() && !session.isVoid();
    m_alertAction->setVisible(std::ranges::any_of(result.alerts, &Alert::isOpen));
    m_recordAgain->setVisible(!sound);
    m_takeFtnd->setVisible(sound && !result.knownLevel && session.started.daysTo(now()) <= ftndLabelDays);
    m_entries->setVisible(sound && !session.pressure);
    m_void->setEnabled(!session.isVoid());
    Blocks blocks = sessionBlocks(result);
    for (const auto& [when, author, reason] : result.corrections)
        blocks << Paragraph{tr("Corrected by %1 on %2: %3").arg(author, formatMoment(when), reason), Tone::Muted};
    m_view->setBlocks(blocks);
}

} // namespace nico
