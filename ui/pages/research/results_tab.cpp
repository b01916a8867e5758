#include "ui/pages/research/results_tab.h"

#include "core/base/system/files.h"
#include "core/clinic/commands/models.h"
#include "core/study/run/scoring.h"
#include "core/study/run/study_output.h"
#include "ui/document/export.h"
#include "ui/reports/research/study_content.h"
#include "ui/widgets/form_dialog.h"

#include <QAction>
#include <QDoubleSpinBox>

namespace nico {

ResultsTab::ResultsTab(Workbench& bench)
    : m_bench(bench), m_subgroup(comboBox("subgroup")), m_choice(comboBox("evaluation")),
      m_threshold(named(new QDoubleSpinBox, "threshold")),
      m_use(button(tr("Put to use…"), "putToUse", [this] { useChosen(); })), m_stale(named(label(), "staleResults")),
      m_view(new DocumentView("results"))
{
    m_choice->setAccessibleName(tr("What to show"));
    m_subgroup->setAccessibleName(tr("Subgroup"));
    m_threshold->setPrefix(tr("Threshold") + u' ');
    m_threshold->setAccessibleName(tr("Threshold"));
    m_threshold->setRange(0.01, 0.99);
    m_threshold->setSingleStep(0.05);
    m_threshold->setKeyboardTracking(false);
    QPushButton* report =
        button(tr("Report"), "studyReport", [this] { m_bench.show(studyReport(*m_bench.runs), u"study"_s); });
    fill(this,
         column({row({{m_subgroup, 1}, {m_choice, 2}, m_threshold, m_use, makeSaveMenu(), report}, 8), m_stale, m_view},
                4));
    const auto showStaleness = [this] {
        setLabel(
            m_stale,
            m_bench.resultsAreStale()
                ? tr("These are the results of the earlier study, on %1. The data or the choices have changed since.")
                      .arg(m_bench.runs->front().result.cohort->sourceName)
                : QString(),
            Tone::Warning);
    };
    for (const auto changed : {&Workbench::previewChanged, &Workbench::planChanged, &Workbench::runsChanged})
        connect(&bench, changed, this, showStaleness);
    onSignal(&bench, &Workbench::runsChanged, this, [this] { showRuns(); });
    onSignal(m_subgroup, &QComboBox::activated, this, [this] { showSubgroup(); });
    onSignal(m_choice, &QComboBox::activated, this, [this] { showChoice(); });
    onSignal(m_threshold, &QDoubleSpinBox::valueChanged, this, [this] { moveThreshold(); });
    connect(&bench.tasks.task(), &BackgroundTask::runningChanged, m_threshold, &QDoubleSpinBox::setReadOnly);
}

QPushButton* ResultsTab::makeSaveMenu()
{
    QPushButton* menu = menuButton(tr("Save"), "saveMenu");
    const auto add = [&](const QString& text, const char* name, const QString& stem, const QString& suffix,
                         const std::function<void(const QString&)>& write) {
        return addMenuAction(menu, text, name, [=, this] { m_bench.save(stem, suffix, write); });
    };
    m_needFitting = {add(tr("The study, to run again…"), "saveStudy", u"study"_s, u"json"_s,
                         [this](const QString& path) { saveStudy(path, m_bench.runsSetup, *m_bench.runs); }),
                     addMenuAction(menu, tr("The model on show…"), "saveModel", [this] { saveChosen(); })};
    add(tr("The predictions (CSV)…"), "savePredictions", u"predictions"_s, u"csv"_s,
        [this](const QString& path) { writeFile(path, predictionsCsv(run().result)); });
    add(tr("All charts and tables, in a new folder…"), "exportAll", u"study"_s, {},
        [this](const QString& folder) { exportDocument(studyExport(*m_bench.runs), folder); });
    return menu;
}

void ResultsTab::showRuns()
{
    const int kept = m_resumeAt.isEmpty() ? 0 : m_subgroup->currentIndex();
    m_subgroup->clear();
    for (const StudyRun& one : *m_bench.runs)
        m_subgroup->addItem(one.subgroup.isEmpty() ? tr("Everyone") : one.subgroup);
    m_subgroup->setCurrentIndex(std::min(kept, m_subgroup->count() - 1));
    m_subgroup->setVisible(m_subgroup->count() > 1);
    const QSignalBlocker unmoved(m_threshold);
    m_threshold->setValue(run().result.plan.threshold);
    m_threshold->setVisible(run().result.cohort->positive >= 0);
    showSubgroup();
}

void ResultsTab::showSubgroup()
{
    m_choice->clear();
    m_choice->addItem(tr("All models compared"));
    for (const Evaluation* evaluation : run().result.ranking())
        m_choice->addItem(u"%1. %2"_s.arg(m_choice->count()).arg(evaluation->combination.label()),
                          evaluation->combination.label());
    m_choice->setCurrentIndex(std::max(m_choice->findData(std::exchange(m_resumeAt, {})), 0));
    showChoice();
}

const StudyRun& ResultsTab::run() const
{
    return (*m_bench.runs)[m_subgroup->currentIndex()];
}

const Evaluation& ResultsTab::chosen() const
{
    return *run().result.ranking()[std::max(m_choice->currentIndex() - 1, 0)];
}

void ResultsTab::showChoice()
{
    const StudyResult& result = run().result;
    const auto& qualification = chosen().qualification;
    m_use->setVisible(m_bench.desk && chosen().combination.protocol == Protocol::Grouped);
    m_use->setEnabled((!qualification || qualification->qualifies()) && run().subgroup.isEmpty());
    for (QAction* action : m_needFitting)
        action->setEnabled(chosen().combination.protocol == Protocol::Grouped);
    Blocks blocks = m_choice->currentIndex() == 0 ? runBlocks(run()) : evaluationBlocks(result, chosen());
    if (!m_bench.rerunNote.isEmpty())
        blocks.prepend(Paragraph{m_bench.rerunNote, Tone::Note});
    m_view->setResearch(blocks, result.cohort->simulated);
}

void ResultsTab::moveThreshold()
{
    StudySetup origin = m_bench.runsSetup;
    origin.plan.threshold = m_threshold->value();
    m_bench.tasks.start(tr("Scoring again"), [this, origin, before = m_bench.runs](const Progress& progress) {
        const auto rescored = std::make_shared<std::vector<StudyRun>>(*before);
        for (StudyRun& one : *rescored) {
            one.result.plan.threshold = origin.plan.threshold;
            scoreStudy(one.result, progress);
            one.findings = findingsOf(one.result, progress.quiet());
        }
        return [this, origin, rescored] {
            m_resumeAt = m_choice->currentIndex() == 0 ? m_choice->currentText() : m_choice->currentData().toString();
            m_bench.showRuns(rescored, origin, m_bench.runsPreview);
        };
    });
}

void ResultsTab::useChosen()
{
    const auto use = [this](const FittedModel& model) {
        m_bench.desk->run(this, [&](Clinic& clinic, const Progress& progress) { putToUse(clinic, model, progress); });
        emit m_bench.modelPutToUse();
    };
    m_bench.tasks.start(tr("Training the model"), [use, runs = m_bench.runs, evaluation = &chosen(),
                                                   clinic = m_bench.clinicDesk().clinic()](const Progress& progress) {
        return [use, model = fitForClinic(clinic, runs->front().result, *evaluation, progress)] { use(model); };
    });
}

void ResultsTab::saveChosen()
{
    const QString path = askWhereToSave(this, u"model"_s, u"json"_s);
    if (!path.isEmpty())
        m_bench.tasks.start(tr("Training the model"), [this, path, kept = m_bench.runs, result = &run().result,
                                                       evaluation = &chosen()](const Progress& progress) {
            saveModel(path, *result, *evaluation, progress);
            return [this, path] { emit m_bench.saved(path); };
        });
}

} // namespace nico
