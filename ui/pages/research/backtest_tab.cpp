#include "ui/pages/research/backtest_tab.h"

#include "core/clinic/views/study_data.h"
#include "core/study/diaries/diary_import.h"
#include "core/table/readers/read_table.h"
#include "ui/document/export.h"
#include "ui/pages/research/offer.h"
#include "ui/reports/research/backtest_content.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/import/import_dialog.h"

namespace nico {

BacktestTab::BacktestTab(Workbench& bench)
    : m_bench(bench), m_person(comboBox("diaryPerson")),
      m_design(comboBox("backtestDesign", {tr("The last 7 days"), tr("The last 28 days"), tr("7 days, at 8 origins"),
                                           tr("Paper C: 56 days, then 28")})),
      m_view(new DocumentView("backtest"))
{

    QPushButton* clinic = button(tr("The clinic's diaries"), "clinicDiaries", [this] {
        use([this](const Progress& progress) {
            DiarySet set;
            m_bench.accessFor(progress)([&](Clinic& open) { set = viewDiaries(open, progress); });
            return set;
        });
    });
    const auto report = [this] { m_bench.show(m_report, u"backtest"_s); };
    m_exports = button(tr("Report"), "backtestReport", report);
    m_design->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_design->setAccessibleName(tr("Days to forecast"));
    fill(this, column({row({button(tr("Open diaries…"), "openDiaries", [this] { openFile(); }), clinic,
                            button(tr("Simulated example"), "exampleDiaries",
                                   [this] { use([](const Progress&) { return exampleDiaries(); }); }),
                            stretch, m_person, m_design, m_exports},
                           8),
                       m_view},
                      4));
    clinic->setVisible(bench.desk);
    m_person->setAccessibleName(tr("Person"));
    m_person->hide();
    onSignal(m_person, &QComboBox::activated, this, [this] { showReport(); });
    m_exports->setEnabled(false);
    m_view->setBlocks({Paragraph{tr("Compare the forecasting methods on diaries. A file has a row or a column for each "
                                    "day, or a row for each cigarette."),
                                 Tone::Muted}});
    onSignal(m_design, &QComboBox::activated, this, [this] { run(); });
}

void BacktestTab::openFile()
{
    const QString path = askWhichFile(this, tr("Open diaries"), tableFileFilter());
    if (path.isEmpty())
        return;
    DiarySet set;
    askHowToRead(this, path, diaryImport(set),
                 {.title = tr("Open diaries"), .acceptText = tr("Open"), .memory = ImportMemory::ofThisAccount()});
    use([set](const Progress&) { return set; });
}

void BacktestTab::use(Diaries diaries)
{
    m_diaries = std::move(diaries);
    run();
}

void BacktestTab::run()
{
    if (!m_diaries)
        return;
    const std::array designs{BacktestPlan{7}, BacktestPlan{28}, BacktestPlan{7, {}, 8}, BacktestPlan{28, 56}};
    m_bench.tasks.start(tr("Backtesting"), [this, diaries = m_diaries,
                                            plan = designs[m_design->currentIndex()]](const Progress& progress) {
        const DiarySet set = diaries(progress.quiet());
        return [this, set, plan, report = backtestReport(set, plan, backtest(set.diaries, plan, progress))] {
            m_set = set;
            m_plan = plan;
            m_comparison = report;
            offer(m_person, tr("Everyone"), set.people, m_person->currentData().toString());
            m_person->show();
            m_exports->setEnabled(true);
            showReport();
        };
    });
    m_person->hide();
    m_exports->setEnabled(false);
    m_view->setBlocks({});
}

void BacktestTab::showReport()
{
    m_report = m_comparison;
    Blocks blocks = Blocks{Heading{m_report.subject}} + m_report.blocks;
    if (m_person->currentIndex() > 0) {
        const Blocks own = personForecastBlocks(m_set, m_person->currentData().toString(), m_plan);
        m_report.blocks << own;
        blocks = own + blocks;
    }
    m_view->setResearch(blocks, m_report.simulated);
}

} // namespace nico
