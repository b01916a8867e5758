#include "ui/pages/patients/visits_tab.h"

#include "core/clinic/commands/visits.h"
#include "ui/pages/patients/correction_dialogs.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/patients/visit_content.h"

#include <QClipboard>
#include <QGuiApplication>

namespace nico {

VisitsTab::VisitsTab(Desk& desk)
    : PatientTab(desk), m_list(new GridView("visitList", tr("Visits"))), m_view(new DocumentView("visitView"))
{
    const auto copy = [this, &desk] {
        QGuiApplication::clipboard()->setText(visitSummary(fetchChosen(viewVisitSummary)));
        emit desk.noticeWanted(tr("The summary is on the clipboard. Paste it into the medical record."), Tone::Good);
    };
    m_alertAction = button(tr("Record what was done…"), "visitAlertAction",
                           [this, &desk] { recordAlertAction(this, desk, openAmong(alertsAt(chosen(), record()))); });
    m_alertAction->hide();
    m_correct = menuButton(tr("Correct"), "correctVisit");
    addMenuAction(m_correct, tr("Change the visit…"), "editVisit",
                  [this, &desk] { editVisit(this, desk, patient(), chosen().id); });
    addMenuAction(m_correct, tr("Void the visit…"), "voidVisit", [this] { voidChosen(); });
    addMenuAction(m_correct, tr("Move to another patient…"), "moveVisit", [this] { moveChosen(); });
    m_actions =
        holding(row({button(tr("Copy summary"), "copySummary", copy),
                     button(tr("Letter to the doctor"), "doctorLetter",
                            [this, &desk] { desk.show(this, doctorLetter(fetchChosen(viewLetter)), u"letter"_s); }),
                     desk.unlessResearchCopy(m_alertAction), stretch, desk.unlessResearchCopy(m_correct)},
                    8));
    m_list->setMaximumHeight(176);
    setContent(column({m_actions, {m_view, 1}, m_list}, 4));
    onSignal(m_list, &GridView::selectedRowChanged, this, [this] { showChosen(); });
}

VisitChart VisitsTab::fetchChosen(VisitChart (*view)(Clinic&, Id, Id))
{
    return desk().fetch(this,
                        [view, visit = chosen()](Clinic& clinic) { return view(clinic, visit.patient, visit.id); });
}

void VisitsTab::choose(Id visit)
{
    m_chosen = visit;
    if (const auto listed = std::ranges::find(m_visits, visit, &Visit::id); listed != m_visits.end())
        m_list->selectRow(static_cast<int>(listed - m_visits.begin()));
}

void VisitsTab::showChart()
{
    m_visits = reversed(record().visits);
    const int wanted = static_cast<int>(std::ranges::find(m_visits, m_chosen, &Visit::id) - m_visits.begin());
    m_actions->setHidden(m_visits.empty());
    m_list->setHidden(m_visits.size() < 2);
    m_list->setGrid(visitHistory(m_visits));
    if (m_visits.empty())
        return m_view->setBlocks({Paragraph{tr("There are no visits yet. Choose Visit above."), Tone::Muted}});
    m_list->selectRow(wanted < sizeOf(m_visits) ? wanted : 0);
}

void VisitsTab::showChosen()
{
    if (m_list->selectedRow() < 0)
        return;
    const Visit& visit = chosen();
    m_chosen = visit.id;
    m_correct->setEnabled(visit.voidReason.isEmpty());
    m_alertAction->setVisible(!openAmong(alertsAt(visit, record())).empty());
    m_view->setBlocks(visitBlocks(chart(), visit));
}

void VisitsTab::voidChosen()
{
    const Visit visit = chosen();
    askToVoid(this, desk(), patient(), visitTitle(visit), describeEffects(record(), visit, tr("This is taken back:")),
              [&](Clinic& clinic, const QString& reason) { voidVisit(clinic, visit, reason); });
}

void VisitsTab::moveChosen()
{
    const Visit visit = chosen();
    const Id target =
        askToMove(this, desk(), patient(), visitTitle(visit), describeEffects(record(), visit, tr("This goes along:")),
                  [&](Clinic& clinic, Id to, const QString& reason) { moveVisit(clinic, visit, to, reason); });
    if (target != 0)
        emit desk().patientWanted(target, 0);
}

} // namespace nico
