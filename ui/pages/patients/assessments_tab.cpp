#include "ui/pages/patients/assessments_tab.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/patients.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

AssessmentsTab::AssessmentsTab(Desk& desk) : PatientTab(desk), m_view(new DocumentView("assessments"))
{
    layout()->setContentsMargins({});
    m_voidFtnd = button(tr("Void this FTND…"), "voidFtnd", [this, &desk] {
        const Ftnd test = latestFtnd(record().ftnds).value();
        askForText(
            this, tr("Void the FTND of %1").arg(formatDate(test.taken.date())),
            tr("It stays on file with your reason, and no longer gives a level."), tr("Reason"), tr("Void"),
            [&](const QString& reason) { desk.run(this, [&](Clinic& clinic) { voidFtnd(clinic, test, reason); }); });
    });
    setContent(column({m_view, row({desk.unlessResearchCopy(m_voidFtnd), stretch})}));
}

void AssessmentsTab::showChart()
{
    const auto tests = reversed(record().ftnds);
    const auto latest = latestFtnd(record().ftnds);
    m_voidFtnd->setVisible(latest.has_value());
    Blocks blocks = latest
                        ? ftndBlocks(*latest, chart().clinic.banding)
                        : Blocks{Paragraph{tr("No FTND has been taken. Choose FTND above to take it."), Tone::Muted}};
    if (tests.size() > (latest ? 1 : 0))
        blocks << Heading{tr("All FTNDs")} << ftndHistory(tests, chart().clinic.banding);
    if (const Intake* intake = record().intakeOn(today()))
        blocks << intakeBlocks(*intake);
    m_view->setBlocks(blocks);
}

} // namespace nico
