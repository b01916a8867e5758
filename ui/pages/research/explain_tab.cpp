#include "ui/pages/research/explain_tab.h"

#include "core/clinic/views/patient_list.h"
#include "ui/reports/research/explanation_content.h"

namespace nico {

ExplainTab::ExplainTab(Workbench& bench)
    : m_bench(bench), m_model(comboBox("explainedModel")), m_class(comboBox("explainedClass")),
      m_person(lineEdit("explainedPerson", {}, tr("Their id, or with no ids their row from 0"))),
      m_view(new DocumentView("explanation"))
{
    m_report = button(tr("Report"), "explanationReport", [this] { m_bench.show(m_shown, u"explanation"_s); });
    fill(
        this,
        column(
            {row({{captioned(tr("Model"), m_model), 2},
                  {captioned(tr("Class"), m_class), 1},
                  {captioned(tr("Person"), m_person), 1},
                  column({stretch, row({button(tr("Explain"), "explain", [this] { explainChosen(); }), m_report}, 8)})},
                 8),
             {m_view, 1}},
            4));
    connect(&bench, &Workbench::runsChanged, this, &ExplainTab::showRuns);
}

void ExplainTab::showRuns()
{
    const StudyResult& result = m_bench.runs->front().result;
    m_model->clear();
    for (const Evaluation* evaluation : result.ranking())
        m_model->addItem(evaluation->combination.label());
    m_class->clear();
    for (int label = 0; label < sizeOf(result.cohort->data.classes); ++label)
        m_class->addItem(result.cohort->className(label));
    m_class->setCurrentIndex(result.cohort->positive >= 0 ? result.cohort->positive : m_class->count() - 1);
    m_report->setEnabled(false);
    m_view->setBlocks({Paragraph{tr("Choose a model, and press Explain."), Tone::Muted}});
}

void ExplainTab::explainChosen()
{
    ExplanationRequest request{m_class->currentText(), m_person->text().trimmed()};
    // A study of a clinic knows its patients by number alone.
    if (m_bench.desk && m_bench.runs->front().result.cohort->clinicBanding)
        if (const Id patient =
                m_bench.desk->fetch(this, [&](Clinic& clinic) { return findPatient(clinic, request.person); }))
            request.person = QString::number(patient);
    m_bench.tasks.start(tr("Explaining the model"), [this, request, runs = m_bench.runs,
                                                     rank = m_model->currentIndex()](const Progress& progress) {
        const StudyResult& result = runs->front().result;
        const Document report{tr("Explanation of a model"), tr("Nicoscope study"), result.cohort->sourceName,
                              result.cohort->simulated,
                              explanationBlocks(explain(result, *result.ranking()[rank], request, progress))};
        return [this, report] {
            m_shown = report;
            m_report->setEnabled(true);
            m_view->setResearch(report.blocks, report.simulated);
        };
    });
}

} // namespace nico
