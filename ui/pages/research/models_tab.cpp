#include "ui/pages/research/models_tab.h"

#include "core/clinic/commands/models.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/study_data.h"
#include "core/records/estimates/clinic_model.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/research/model_content.h"
#include "ui/widgets/form_dialog.h"

#include <QMenu>

namespace nico {

ModelsTab::ModelsTab(Desk& desk)
    : Page(desk), m_view(new DocumentView("clinicModels")), m_retire(menuButton(tr("Stop using"), "retireModel"))
{
    QPushButton* train = menuButton(tr("Train on this clinic's outcomes"), "trainOutlook");
    for (const Preset* preset : outlookPresets())
        addMenuAction(train, preset->title + u'…', qPrintable(u"train_"_s + preset->id),
                      [this, preset] { trainOutlook(*preset); });
    QWidget* actions = holding(
        row({train, button(tr("Import a model…"), "importModel", [this] { importFile(); }), m_retire, stretch}, 8));
    actions->setEnabled(desk.clinic().user.isAdministrator());
    setContent(column({actions, m_view}, 4));
}

void ModelsTab::trainOutlook(const Preset& preset)
{
    const QString caption = tr("Training the model");
    const Source intakes = desk().fetch(
        this, [&](Clinic& clinic, const Progress& progress) { return viewIntakeOutcomes(clinic, preset, progress); });
    const TrackRecord inUse = desk().fetch(
        this, [&](Clinic& clinic, const Progress& progress) { return viewTrackRecord(clinic, preset, progress); });
    StudyResult result;
    waitFor(this, caption, [&](const Progress& progress) { result = studyReplacement(intakes, preset, progress); });

    const ModelCard card = ModelCard::of(result, result.evaluations.front());
    if (!obstacleToOutlook(card).isEmpty())
        return showMessage(this, describeReplacement(card, inUse));
    if (!confirm(this, describeReplacement(card, inUse), tr("Put to use")))
        return;
    const auto use = [&](Clinic& clinic, const Progress& progress) {
        clinic.ask = agreeToAll;
        putToUse(clinic, fitForClinic(viewClinic(clinic), result, result.evaluations.front(), progress), progress);
    };
    desk().run(this, use, caption);
}

void ModelsTab::importFile()
{
    const QString path = askWhichFile(this, tr("Import a model"), tr("Models (*.json)"));
    if (path.isEmpty())
        return;
    const SavedModel model = loadModel(path);
    desk().run(this, [&](Clinic& clinic, const Progress& progress) {
        putToUse(clinic, importForClinic(viewClinic(clinic), model), progress);
    });
}

void ModelsTab::refresh()
{
    load(viewModels, [this](const std::vector<StudyModels>& studies) { showModels(studies); });
}

void ModelsTab::showModels(const std::vector<StudyModels>& studies)
{
    for (QAction* action : m_retire->menu()->actions()) {
        m_retire->menu()->removeAction(action);
        action->deleteLater();
    }
    for (const StudyModels& study : studies) {
        const auto inUse = std::ranges::find_if(study.models, &ClinicModel::inUse);
        if (inUse == study.models.end())
            continue;
        const auto retire = [this, id = inUse->id] {
            desk().run(this, [id](Clinic& clinic) { retireModel(clinic, id); });
        };
        addMenuAction(m_retire, study.preset->title + u'…', qPrintable(u"retire_"_s + study.preset->id), retire);
    }
    m_retire->setVisible(!m_retire->menu()->isEmpty());
    m_view->setBlocks(clinicModelBlocks(studies));
}

} // namespace nico
