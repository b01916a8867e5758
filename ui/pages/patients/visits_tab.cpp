#include "ui/pages/patients/visits_tab.h"

#include "core/clinic/commands/visits.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/patients/visit_content.h"
#include "ui/widgets/form_dialog.h"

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
    QPushButton* correct = menuButton(tr("Correct"), "correctVisit");
    addMenuAction(correct, tr("Change the visit…"), "editVisit",
                  [this, &desk] { editVisit(this, desk, patient(), chosen().id); });
    addMenuAction(correct, tr("Void the visit…"), "voidVisit", [this] { askToVoid(); });
    m_actions =
        holding(row({button(tr("Copy summary"), "copySummary", copy),
                     button(tr("Letter to the doctor"), "doctorLetter",
                            [this, &desk] { desk.show(this, doctorLetter(fetchChosen(viewLetter)), u"letter"_s); }),
                     desk.unlessResearchCopy(m_alertAction), stretch, desk.unlessResearchCopy(correct)},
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
    m_alertAction->setVisible(!openAmong(alertsAt(visit, record())).empty());
    m_view->setBlocks(visitBlocks(chart(), visit));
}

void VisitsTab::askToVoid()
{
    const Visit visit = chosen();
    askForText(this, tr("Void the visit"),
               tr("It stays on file with your reason, and no longer counts. A quit date, appointment, smoking "
                  "status or medicine that it set stays: correct those on the patient's page."),
               tr("Reason"), tr("Void"), [&](const QString& reason) {
                   desk().run(this, [&](Clinic& clinic) { voidVisit(clinic, visit, reason); });
               });
}

} // namespace nico
