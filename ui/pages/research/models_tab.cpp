#include "ui/pages/research/models_tab.h"

#include "core/study/clinic_model.h"
#include "core/study/clinic_source.h"
#include "core/text/dates.h"

namespace nico {

ModelsTab::ModelsTab(Desk& desk) : Page(desk), m_view(new DocumentView("clinicModels"))
{
    m_retire = button(tr("Stop using it…"), "retireModel", [this, &desk] {
        if (!confirm(this, tr("Stop using the model? Sessions will show their FTND level alone."), tr("Stop using it")))
            return;
        retireModel(clinic(), m_inUse);
        emit desk.changed();
    });
    fill(this, column({m_view, row({m_retire, stretch})}));
}

void ModelsTab::refresh()
{
    m_inUse = 0;
    Blocks blocks{Heading{tr("Severity model in use")}};
    Grid earlier{{tr("Model"), tr("Put to use"), tr("Trained on"), tr("People")}, {}, 3};
    for (const auto& [id, added, inUse, card] : severityModels(clinic())) {
        if (!inUse) {
            earlier.rows.push_back({card.label, formatMoment(added), card.source, formatNumber(card.people)});
            continue;
        }
        m_inUse = id;
        if (const QString obstacle = obstacleToUse(clinic(), card); !obstacle.isEmpty())
            blocks << Paragraph{tr("The clinic's model is not applied. %1").arg(obstacle), Tone::Warning};
        QStringList inputs;
        for (const QString& feature : card.roles.features)
            inputs << labelOf(inputNamed(feature).value());
        blocks << Paragraph{card.evidence(), Tone::Good}
               << Facts{{{tr("Inputs"), inputs.join(u", ")},
                         {tr("Levels"), card.classes.join(u", ")},
                         {tr("Put to use"), formatMoment(added)}}};
    }
    if (m_inUse == 0)
        blocks << Paragraph{tr("The clinic has no qualified model yet. %1").arg(trainingNeeds(clinic())), Tone::Note};
    if (!earlier.rows.empty())
        blocks << Heading{tr("Used before")} << earlier;
    m_retire->setVisible(m_inUse != 0);
    m_view->setBlocks(blocks);
}

} // namespace nico
