#include "ui/pages/research/results_tab.h"

#include "core/study/clinic_model.h"
#include "core/study/model_file.h"
#include "core/study/study_output.h"
#include "core/text/files.h"
#include "ui/document/pdf.h"
#include "ui/reports/study_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

ResultsTab::ResultsTab(Workbench& bench)
    : m_bench(bench), m_choice(comboBox("evaluation")),
      m_use(button(tr("Put to use…"), "putToUse", [this] { useChosen(); })), m_view(new DocumentView("results"))
{
    const auto saving = [this](const QString& stem, const QString& suffix,
                               const std::function<void(const QString&)>& write) {
        return [=, this] {
            if (const QString path = askWhereToSave(this, stem, suffix); !path.isEmpty()) {
                write(path);
                emit m_bench.desk.saved(path);
            }
        };
    };
    m_choice->setAccessibleName(tr("What to show"));
    fill(this,
         column({row({{m_choice, 1},
                      m_use,
                      button(tr("Save model…"), "saveModel", [this] { saveChosen(); }),
                      button(tr("Predictions…"), "savePredictions",
                             saving(u"predictions"_s, u"csv"_s,
                                    [this](const QString& path) { writeFile(path, predictionsCsv(*m_bench.result)); })),
                      button(tr("Report (PDF)…"), "studyReport",
                             saving(u"study"_s, u"pdf"_s,
                                    [this](const QString& path) { writePdf(studyReport(*m_bench.result), path); }))},
                     8),
                 m_view},
                4));
    onSignal(&bench, &Workbench::resultChanged, this, [this] { showResult(); });
    onSignal(m_choice, &QComboBox::activated, this, [this] { showChoice(); });
}

void ResultsTab::showResult()
{
    m_choice->clear();
    m_choice->addItem(tr("All models compared"));
    for (const Evaluation* evaluation : m_bench.result->ranking())
        m_choice->addItem(u"%1. %2"_s.arg(m_choice->count()).arg(evaluation->combination.label()));
    showChoice();
}

const Evaluation& ResultsTab::chosen() const
{
    return *m_bench.result->ranking()[std::max(m_choice->currentIndex() - 1, 0)];
}

void ResultsTab::showChoice()
{
    const StudyResult& result = *m_bench.result;
    m_use->setEnabled(chosen().qualification && chosen().qualification->qualifies());
    Blocks blocks = evaluationBlocks(result, chosen());
    if (m_choice->currentIndex() == 0)
        blocks = comparisonBlocks(result) + blocks + methodBlocks(result);
    if (result.cohort->simulated && !m_bench.desk.clinic().isDemo())
        blocks.prepend(Paragraph{simulatedNotice(), Tone::Warning});
    m_view->setBlocks(blocks);
}

void ResultsTab::useChosen()
{
    const ModelCard card = ModelCard::of(*m_bench.result, chosen());
    if (const QString obstacle = obstacleToUse(m_bench.desk.clinic(), card); !obstacle.isEmpty())
        fail(ErrorKind::Denied, tr("This model cannot be put to use. %1").arg(obstacle));
    QString question = tr("Use this model to estimate the level of this clinic's sessions?\n\n%1").arg(card.evidence());
    if (!card.banding)
        question += u"\n\n"_s +
                    tr("Go on only if the file holds real measurements, of people who are not this clinic's patients.");
    if (!confirm(this, question, tr("Put to use")))
        return;
    m_bench.tasks.start(tr("Training the model"), [this, result = m_bench.result, evaluation = &chosen(),
                                                   store = m_bench.desk.clinicForTask()](const Progress& progress) {
        putToUse(*store, *result, *evaluation, progress);
        return [this] {
            emit m_bench.desk.changed();
            emit m_bench.modelPutToUse();
        };
    });
}

void ResultsTab::saveChosen()
{
    const QString path = askWhereToSave(this, u"model"_s, u"json"_s);
    if (!path.isEmpty())
        m_bench.tasks.start(tr("Training the model"),
                            [this, path, result = m_bench.result, evaluation = &chosen()](const Progress& progress) {
                                saveModel(path, *result, *evaluation, progress);
                                return [this, path] { emit m_bench.desk.saved(path); };
                            });
}

} // namespace nico
