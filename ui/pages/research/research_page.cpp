#include "ui/pages/research/research_page.h"

#include "ui/pages/research/backtest_tab.h"
#include "ui/pages/research/browser_tab.h"
#include "ui/pages/research/data_tab.h"
#include "ui/pages/research/explain_tab.h"
#include "ui/pages/research/explore_tab.h"
#include "ui/pages/research/models_tab.h"
#include "ui/pages/research/results_tab.h"
#include "ui/pages/research/run_tab.h"
#include "ui/pages/research/trial_tab.h"
#include "ui/widgets/saved_notice.h"

#include <QTabWidget>

namespace nico {

ResearchPage::ResearchPage(Desk* desk, QWidget* extra)
    : m_tasks(new TaskBar), m_bench(desk, *m_tasks), m_tabs(tabWidget("researchTabs", tr("Research")))
{
    const auto addTab = [this](QWidget* tab, const QString& title) {
        tab->layout()->setContentsMargins(0, 12, 0, 0);
        return m_tabs->addTab(tab, title);
    };
    auto* data = new DataTab(m_bench);
    addTab(data, tr("Data"));
    addTab(new ExploreTab(m_bench), tr("Explore"));
    addTab(new RunTab(m_bench), tr("Options"));
    const int results = addTab(new ResultsTab(m_bench), tr("Results")),
              explain = addTab(new ExplainTab(m_bench), tr("Explain"));
    for (const int tab : {results, explain})
        m_tabs->setTabEnabled(tab, false);
    const int trial = addTab(new TrialTab(m_bench), tr("Trial")),
              diaries = addTab(new BacktestTab(m_bench), tr("Diary forecasts"));
    connect(data, &DataTab::trialWanted, this, [this, trial] { m_tabs->setCurrentIndex(trial); });
    connect(data, &DataTab::diariesWanted, this, [this, diaries] { m_tabs->setCurrentIndex(diaries); });
    if (desk) {
        addTab(new BrowserTab(m_bench), tr("Session browser"));
        const int models = addTab(new ModelsTab(*desk), tr("The clinic's models"));
        connect(&m_bench, &Workbench::modelPutToUse, this, [this, models] { m_tabs->setCurrentIndex(models); });
    }

    QComboBox* preset = comboBox("preset");
    for (const Preset& one : knownPresets())
        preset->addItem(u"%1 (%2)"_s.arg(one.title, one.paper), one.id);
    preset->setAccessibleName(tr("Study"));
    QPushButton* run = button(
        tr("Run the study"), "runStudy", [this] { m_bench.run(); }, ButtonKind::Primary);
    run->setEnabled(false);
    auto* notice = new SavedNotice;
    auto* top = row({{heading(tr("Research")), 2}, {preset, 3}, run}, 8);
    if (extra)
        top->addWidget(extra);
    fill(this, column({top, m_tasks, {m_tabs, 1}, notice}));

    onSignal(preset, &QComboBox::activated, this,
             [this, preset] { choosePreset(knownPresets()[preset->currentIndex()]); });
    const auto showState = [this, preset, run] {
        const bool idle = !m_tasks->task().isRunning();
        run->setEnabled(idle && m_bench.preview.cohort);
        preset->setEnabled(idle);
        if (idle)
            preset->setCurrentIndex(preset->findData(m_bench.setup.plan.preset->id));
    };
    connect(&m_bench, &Workbench::previewChanged, this, showState);
    connect(&m_tasks->task(), &BackgroundTask::runningChanged, run, showState);
    connect(&m_bench, &Workbench::previewChanged, this, [this] { m_bench.isSaved &= m_bench.setup.steps.isEmpty(); });
    connect(&m_bench, &Workbench::runsChanged, this, [this] { m_bench.isSaved = !m_bench.rerunNote.isEmpty(); });
    connect(&m_bench, &Workbench::saved, this, [this] { m_bench.isSaved = true; });
    connect(&m_bench, &Workbench::modelPutToUse, this, [this] { m_bench.isSaved = true; });
    // Results stay until the next run, but not under the name of another study or file.
    for (const auto changed : {&Workbench::previewChanged, &Workbench::planChanged, &Workbench::runsChanged})
        connect(&m_bench, changed, this, [this, results, explain] {
            m_tabs->setTabText(results, m_bench.resultsAreStale() ? tr("Earlier results") : tr("Results"));
            m_tabs->setTabText(explain, m_bench.resultsAreStale() ? tr("Explain those") : tr("Explain"));
        });
    connect(&m_bench, &Workbench::saved, notice, &SavedNotice::announce);
    connect(m_tabs, &QTabWidget::currentChanged, this, [=](int tab) {
        notice->hide();
        for (QWidget* forCohorts : std::initializer_list<QWidget*>{preset, run}) {
            QSizePolicy policy = forCohorts->sizePolicy();
            policy.setRetainSizeWhenHidden(true);
            forCohorts->setSizePolicy(policy);
            forCohorts->setHidden(tab == trial || tab == diaries);
        }
    });
    connect(&m_bench, &Workbench::runsChanged, this, [this, results, explain] {
        m_tabs->setTabEnabled(results, true);
        m_tabs->setTabEnabled(explain, m_bench.runs->front().result.evaluations.front().combination.protocol ==
                                           Protocol::Grouped);
        m_tabs->setCurrentIndex(results);
    });
}

// The tabs refer to the workbench, which would otherwise go first.
ResearchPage::~ResearchPage()
{
    m_tasks->task().abandon();
    m_tabs->hide();
    delete m_tabs;
}

bool ResearchPage::mayClose()
{
    return m_bench.isSaved ||
           confirmEvenIfLocked(this, tr("The study under Research has not been saved. Close anyway?"), tr("Close"));
}

void ResearchPage::choosePreset(const Preset& preset)
{
    StudySetup next = m_bench.setup;
    next.plan = StudyPlan::of(preset);
    // The example and the clinic give each study a table of its own.
    if (next.data == exampleData || (m_bench.preview.source && m_bench.preview.source->isClinic()))
        next = {.data = next.data, .plan = next.plan};
    if (m_bench.preview.source)
        return m_bench.change(next, next.data == exampleData || m_bench.preview.source->isClinic());
    m_bench.setup = next;
    emit m_bench.planChanged();
}

} // namespace nico
