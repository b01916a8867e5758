#include "ui/pages/patients/assessments_tab.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/patients.h"
#include "ui/pages/patients/correction_dialogs.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/patients/patient_content.h"

namespace nico {

template <class Record>
QPushButton* AssessmentsTab::correctionMenu(const QString& text, const QByteArray& name, const QString& title,
                                            void (*voidIt)(Clinic&, const Record&, const QString&),
                                            void (*moveIt)(Clinic&, const Record&, Id, const QString&),
                                            const std::function<Record()>& shown)
{
    QPushButton* menu = menuButton(text, "correct" + name);
    addMenuAction(menu, tr("Void it…"), "void" + name, [=, this] {
        const Record entry = shown();
        askToVoid(this, desk(), patient(), title.arg(formatDate(entry.taken.date())), {},
                  [&](Clinic& clinic, const QString& reason) { voidIt(clinic, entry, reason); });
    });
    addMenuAction(menu, tr("Move to another patient…"), "move" + name, [=, this] {
        const Record entry = shown();
        askToMove(this, desk(), patient(), title.arg(formatDate(entry.taken.date())), {},
                  [&](Clinic& clinic, Id to, const QString& reason) { moveIt(clinic, entry, to, reason); });
    });
    return menu;
}

AssessmentsTab::AssessmentsTab(Desk& desk) : PatientTab(desk), m_view(new DocumentView("assessments"))
{
    layout()->setContentsMargins({});
    m_correctFtnd = correctionMenu<Ftnd>(tr("Correct the FTND"), "Ftnd", tr("FTND of %1"), voidFtnd, moveFtnd,
                                         [this] { return latestFtnd(record().ftnds).value(); });
    m_correctIntake = correctionMenu<Intake>(tr("Correct the intake"), "Intake", tr("Intake of %1"), voidIntake,
                                             moveIntake, [this] { return *record().intakeOn(today()); });
    setContent(column(
        {m_view, row({desk.unlessResearchCopy(m_correctFtnd), desk.unlessResearchCopy(m_correctIntake), stretch})}));
}

void AssessmentsTab::showChart()
{
    const auto tests = reversed(record().ftnds);
    const auto latest = latestFtnd(record().ftnds);
    m_correctFtnd->setVisible(latest.has_value());
    m_correctIntake->setVisible(record().intakeOn(today()) != nullptr);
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
