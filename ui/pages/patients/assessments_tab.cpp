#include "ui/pages/patients/assessments_tab.h"

#include "core/base/text/dates.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/patients.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

AssessmentsTab::AssessmentsTab(Desk& desk) : PatientTab(desk), m_view(new DocumentView("assessments"))
{
    m_voidFtnd = button(tr("Void this FTND…"), "voidFtnd", [this, &desk] {
        if (askForText(this, tr("Void the FTND of %1").arg(formatDate(m_ftnd->taken.date())),
                       tr("It stays on file with your reason, and no longer gives a level."), tr("Reason"), tr("Void"),
                       [this](const QString& reason) { voidFtnd(clinic(), *m_ftnd, reason); }))
            emit desk.changed();
    });
    fill(this, column({m_view, row({m_voidFtnd, stretch})}));
}

void AssessmentsTab::refresh()
{
    const auto tests = ftndsOf(clinic(), patient());
    m_ftnd = latestFtnd(tests);
    m_voidFtnd->setVisible(m_ftnd.has_value());
    Blocks blocks = m_ftnd
                        ? ftndBlocks(*m_ftnd, clinic().banding())
                        : Blocks{Paragraph{tr("No FTND has been taken. Choose FTND above to take it."), Tone::Muted}};
    if (tests.size() > (m_ftnd ? 1 : 0))
        blocks << Heading{tr("All FTNDs")} << ftndHistory(tests, clinic().banding());
    if (const auto intake = intakeOn(clinic(), patient(), today()))
        blocks << intakeBlocks(*intake);
    m_view->setBlocks(blocks);
}

} // namespace nico
