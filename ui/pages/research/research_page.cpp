#include "ui/pages/research/research_page.h"

#include "core/study/clinic_model.h"
#include "ui/pages/research/data_tab.h"
#include "ui/pages/research/models_tab.h"
#include "ui/pages/research/results_tab.h"
#include "ui/pages/research/run_tab.h"

#include <QTabWidget>

namespace nico {

ResearchPage::ResearchPage(Desk& desk)
    : m_tasks(new TaskBar), m_bench(desk, *m_tasks), m_tabs(named(new QTabWidget, "researchTabs"))
{
    const auto addTab = [this](QWidget* tab, const QString& title) {
        tab->layout()->setContentsMargins(0, 12, 0, 0);
        return m_tabs->addTab(tab, title);
    };
    addTab(new DataTab(m_bench), tr("Data"));
    addTab(new RunTab(m_bench), tr("Options"));
    const int results = addTab(new ResultsTab(m_bench), tr("Results"));
    const int models = addTab(new ModelsTab(desk), tr("The clinic's models"));
    m_tabs->setTabEnabled(results, false);
    QPushButton* runButton = button(
        tr("Run the study"), "runStudy", [this] { run(); }, ButtonKind::Primary);
    runButton->setEnabled(false);
    fill(this, column({row({{heading(tr("Research")), 1}, runButton}), m_tasks, {m_tabs, 1}}));
    connect(&m_bench, &Workbench::sourceChanged, this, [runButton] { runButton->setEnabled(true); });
    connect(&m_bench, &Workbench::resultChanged, this, [this, results] {
        m_tabs->setTabEnabled(results, true);
        m_tabs->setCurrentIndex(results);
    });
    connect(&m_bench, &Workbench::modelPutToUse, this, [this, models] { m_tabs->setCurrentIndex(models); });
}

// The tabs refer to the workbench, which would otherwise go first.
ResearchPage::~ResearchPage()
{
    m_tasks->task().abandon();
    delete m_tabs;
}

void ResearchPage::run()
{
    if (m_bench.roles.features.isEmpty())
        fail(ErrorKind::BadInput, tr("Tick at least one predictor under Data."));
    m_tasks->start(tr("Running the study"), [this, source = m_bench.source, roles = m_bench.roles, plan = m_bench.plan,
                                             store = m_bench.desk.clinicForTask()](const Progress& progress) {
        const auto cohort = std::make_shared<const Cohort>(buildCohort(*source, *plan.preset, roles));
        return [this, result = std::make_shared<const StudyResult>(runStudyFor(*store, cohort, plan, progress))] {
            m_bench.result = result;
            emit m_bench.resultChanged();
        };
    });
}

} // namespace nico
