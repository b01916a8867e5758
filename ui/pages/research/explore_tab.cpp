#include "ui/pages/research/explore_tab.h"

#include "ui/document/export.h"
#include "ui/reports/research/exploration_content.h"

namespace nico {

ExploreTab::ExploreTab(Workbench& bench) : m_bench(bench), m_view(new DocumentView("exploration")), m_task(this)
{
    const auto exportAll = [this] {
        m_bench.save(u"cohort"_s, {}, [this](const QString& folder) { exportDocument(m_report, folder); });
    };
    const auto report = [this] { m_bench.show(m_report, u"cohort"_s); };
    m_actions = holding(row({stretch, button(tr("All charts and tables…"), "exportExploration", exportAll),
                             button(tr("Report"), "explorationReport", report)},
                            8));
    fill(this, column({m_actions, m_view}, 4));
    connect(&bench, &Workbench::previewChanged, this, &ExploreTab::refresh);
}

void ExploreTab::showEvent(QShowEvent*)
{
    refresh();
}

void ExploreTab::refresh()
{
    const auto cohort = m_bench.preview.cohort;
    if (!isVisible() || (cohort && cohort == m_shown))
        return;
    m_shown = cohort;
    m_task.abandon();
    m_actions->setEnabled(false);
    m_view->setBlocks(
        {Paragraph{cohort ? tr("Working…") : tr("Open the data and choose its outcome first."), Tone::Muted}});
    if (cohort)
        m_task.start([this, cohort](const Progress& progress) {
            return [this, report = explorationReport(explore(cohort, progress))] {
                m_report = report;
                m_actions->setEnabled(true);
                m_view->setResearch(report.blocks, report.simulated);
            };
        });
}

} // namespace nico
