#include "ui/pages/research/models_tab.h"

#include "core/clinic/models/clinic_model.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/research/model_content.h"
#include "ui/widgets/form_dialog.h"

#include <QMenu>

namespace nico {

bool confirmModel(QWidget* parent, const ModelCard& card)
{
    QString question =
        tr("Make this the clinic's model for \"%1\"?\n\n%2").arg(presetNamed(card.study).title, card.evidence());
    if (!card.banding)
        question +=
            u"\n\n"_s +
            tr("Go on only if it learned from real measurements, of people who are not this clinic's patients.");
    return confirm(parent, question, tr("Put to use"));
}

ModelsTab::ModelsTab(Desk& desk)
    : Page(desk), m_view(new DocumentView("clinicModels")), m_retire(menuButton(tr("Stop using"), "retireModel")),
      m_scoring(this)
{
    QPushButton* train = menuButton(tr("Train on this clinic's outcomes"), "trainOutlook");
    for (const Preset* preset : outlookPresets())
        addMenuAction(train, preset->title + u'…', qPrintable(u"train_"_s + preset->id),
                      [this, preset] { trainOutlook(*preset); });
    QWidget* actions = holding(
        row({train, button(tr("Import a model…"), "importModel", [this] { importFile(); }), m_retire, stretch}, 8));
    actions->setEnabled(clinic().isAdministrator());
    fill(this, column({actions, m_view}, 4));
    connect(&desk, &Desk::aloneWanted, &m_scoring, &BackgroundTask::abandon);
}

void ModelsTab::trainOutlook(const Preset& preset)
{
    std::optional<StudyResult> result;
    QString comparison;
    desk().inBackground(this, tr("Training the model"), [&](Clinic& store, const Progress& progress) {
        result = studyReplacement(store, preset, progress);
        comparison = describeReplacement(ModelCard::of(*result, result->evaluations.front()),
                                         trackRecordOf(store, preset, progress.quiet()));
    });
    if (!obstacleToOutlook(ModelCard::of(*result, result->evaluations.front())).isEmpty())
        return showMessage(this, comparison);
    if (!confirm(this, comparison, tr("Put to use")))
        return;
    desk().inBackground(this, tr("Training the model"), [&](Clinic& store, const Progress& progress) {
        putToUse(store, *result, result->evaluations.front(), progress);
    });
    emit desk().changed();
}

void ModelsTab::importFile()
{
    const QString path = askWhichFile(this, tr("Import a model"), tr("Models (*.json)"));
    if (path.isEmpty())
        return;
    const SavedModel model = loadModel(path);
    requireUsable(clinic(), model.card);
    if (!confirmModel(this, model.card))
        return;
    importKeepingOutlook(clinic(), model);
    emit desk().changed();
}

void ModelsTab::refresh()
{
    for (QAction* action : m_retire->menu()->actions()) {
        m_retire->menu()->removeAction(action);
        action->deleteLater();
    }
    for (const Preset& preset : knownPresets())
        for (const ClinicModel& model : clinicModels(clinic(), preset.id))
            if (model.inUse)
                addMenuAction(
                    m_retire, preset.title + u'…', qPrintable(u"retire_"_s + preset.id), [this, id = model.id] {
                        if (!confirm(this,
                                     tr("Stop using this model? It stays on file with the estimates that it made."),
                                     tr("Stop using it")))
                            return;
                        retireModel(clinic(), id);
                        emit desk().changed();
                    });
    m_retire->setVisible(!m_retire->menu()->isEmpty());
    m_scoring.start([this, store = desk().clinicForTask()](const Progress& progress) {
        return [this, blocks = clinicModelBlocks(*store, progress)] { m_view->setBlocks(blocks); };
    });
}

} // namespace nico
