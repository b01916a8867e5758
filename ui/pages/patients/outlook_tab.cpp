#include "ui/pages/patients/outlook_tab.h"

#include "core/clinic/views/models.h"
#include "ui/reports/patients/outlook_content.h"

namespace nico {

OutlookTab::OutlookTab(Desk& desk) : Page(desk), m_view(new DocumentView("outlook"))
{
    setContent(column({m_view}));
}

void OutlookTab::setPatient(Id patient)
{
    if (std::exchange(m_patient, patient) == patient)
        return;
    clear();
    refreshIfShown();
}

void OutlookTab::refresh()
{
    if (m_patient != 0)
        load([patient = m_patient](Clinic& clinic) { return viewOutlooks(clinic, patient); },
             [this](const std::vector<Outlook>& outlooks) { m_view->setBlocks(outlookBlocks(outlooks, true)); });
}

} // namespace nico
