#include "ui/pages/patients/sessions_tab.h"

#include "core/base/text/dates.h"
#include "ui/pages/patients/import_dialogs.h"
#include "ui/reports/patients/session_content.h"

namespace nico {

SessionsTab::SessionsTab(Desk& desk)
    : PatientTab(desk), m_choice(comboBox("sessionChoice")), m_panel(new SessionPanel(desk)),
      m_whenNone(label(tr("There are no sessions yet. Record one, or import a file."), Tone::Muted))
{
    m_choice->setAccessibleName(tr("Session"));
    connect(m_choice, &QComboBox::activated, this,
            [this] { m_panel->setSession(m_session = m_choice->currentData().toLongLong()); });
    setContent(column(
        {row({{m_choice, 1},
              {m_whenNone, 1},
              desk.unlessResearchCopy(button(tr("Import a file…"), "importFile",
                                             [this, &desk] { importExport(this, desk, Patient(record().patient)); }))}),
         {m_panel, 1000},
         stretch}));
    m_panel->hide();
}

void SessionsTab::showChart()
{
    const auto& sessions = record().sessions;
    m_choice->clear();
    for (auto session = sessions.rbegin(); session != sessions.rend(); ++session)
        m_choice->addItem(u"%1 · %2"_s.arg(formatMoment(session->started), statusOf(*session)), session->id);
    m_choice->setCurrentIndex(std::max(m_choice->findData(m_session), 0));
    m_panel->setSession(m_choice->currentData().toLongLong());
    m_choice->setHidden(sessions.empty());
    m_panel->setHidden(sessions.empty());
    m_whenNone->setVisible(sessions.empty());
}

} // namespace nico
