#include "ui/reports/research/model_content.h"

#include "core/base/text/dates.h"
#include "core/clinic/models/clinic_model.h"
#include "core/clinic/models/clinic_source.h"
#include "ui/reports/patients/outlook_content.h"

namespace nico {

Blocks clinicModelBlocks(Clinic& clinic, const Progress& progress)
{
    Blocks blocks;
    Grid earlier{{tr("Study"), tr("Model"), tr("In use from"), tr("Trained on"), tr("People")}, {}, 4};
    for (const Preset& preset : knownPresets()) {
        const auto models = clinicModels(clinic, preset.id);
        if (preset.gradesDependence && std::ranges::none_of(models, &ClinicModel::inUse))
            blocks << Heading{preset.title}
                   << Paragraph{tr("The clinic has no qualified model yet. %1").arg(trainingNeeds(clinic)), Tone::Note};
        if (!preset.gradesDependence)
            blocks << trackRecordBlocks(trackRecordOf(clinic, preset, progress.quiet()));
        for (const auto& [id, added, inUse, card] : models) {
            if (!inUse)
                earlier.rows.push_back(
                    {preset.title, card.shownLabel(), formatMoment(added), card.source, formatNumber(card.people)});
            if (!inUse || !preset.gradesDependence)
                continue;
            blocks << Heading{preset.title} << Paragraph{card.evidence(), Tone::Good};
            if (const QString obstacle = obstacleToUse(clinic, card); !obstacle.isEmpty())
                blocks << Paragraph{tr("The clinic's model is not applied. %1").arg(obstacle), Tone::Warning};
            QStringList inputs = card.roles.features;
            for (QString& input : inputs)
                input = inputNamed(input) ? labelOf(*inputNamed(input)) : input;
            blocks << Facts{{{tr("Inputs"), inputs.join(u", ")},
                             {tr("Classes"), card.classes.join(u", ")},
                             {tr("In use from"), formatMoment(added)}}};
        }
    }
    if (!earlier.rows.empty())
        blocks << Heading{tr("Used before")} << earlier;
    return blocks;
}

} // namespace nico
