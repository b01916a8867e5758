#include "ui/pages/patients/visits_tab.h"

#include "core/store/rows/alerts.h"
#include "core/store/rows/visits.h"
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
        QGuiApplication::clipboard()->setText(visitSummary(clinic(), chosen()));
        emit desk.said(tr("The summary is on the clipboard. Paste it into the medical record."), Tone::Good);
    };
    m_alertAction = button(tr("Record what was done…"), "visitAlertAction",
                           [this, &desk] { recordAlertAction(this, desk, {.visit = m_chosen}); });
    m_alertAction->hide();
    QPushButton* correct = menuButton(tr("Correct"), "correctVisit");
    addMenuAction(correct, tr("Change the visit…"), "editVisit", [this, &desk] { editVisit(this, desk, chosen()); });
    addMenuAction(correct, tr("Void the visit…"), "voidVisit", [this] { askToVoid(); });
    m_actions = holding(row({button(tr("Copy summary"), "copySummary", copy),
                             button(tr("Letter to the doctor"), "doctorLetter",
                                    [this, &desk] { desk.show(this, doctorLetter(clinic(), chosen()), u"letter"_s); }),
                             m_alertAction, stretch, correct},
                            8));
    m_list->setMaximumHeight(176);
    fill(this, column({m_actions, {m_view, 1}, m_list}, 4));
    layout()->setContentsMargins(0, 10, 0, 0);
    onSignal(m_list, &GridView::selectedRowChanged, this, [this] { showChosen(); });
}

Visit VisitsTab::chosen() const
{
    return loadVisit(clinic(), patient(), m_chosen);
}

void VisitsTab::refresh()
{
    m_visits = visitsOf(clinic(), patient());
    std::ranges::reverse(m_visits);
    m_actions->setHidden(m_visits.empty());
    m_list->setHidden(m_visits.size() < 2);
    m_list->setGrid(visitHistory(m_visits));
    if (m_visits.empty())
        return m_view->setBlocks({Paragraph{tr("There are no visits yet. Choose Visit above."), Tone::Muted}});
    m_list->selectRow(
        static_cast<int>((std::ranges::find(m_visits, m_chosen, &Visit::id) - m_visits.begin()) % sizeOf(m_visits)));
}

void VisitsTab::showChosen()
{
    if (m_list->selectedRow() < 0)
        return;
    const Visit& visit = m_visits[m_list->selectedRow()];
    m_chosen = visit.id;
    m_alertAction->setVisible(std::ranges::any_of(alertsOf(clinic(), {.visit = visit.id}), &Alert::isOpen));
    m_view->setBlocks(visitBlocks(clinic(), visit, PatientRecord::load(clinic(), patient())));
}

void VisitsTab::askToVoid()
{
    if (askForText(this, tr("Void the visit"),
                   tr("It stays on file with your reason, and no longer counts. A quit date, appointment, smoking "
                      "status or medicine that it set stays: correct those on the patient's page."),
                   tr("Reason"), tr("Void"), [this](const QString& reason) { voidVisit(clinic(), chosen(), reason); }))
        emit desk().changed();
}

} // namespace nico
