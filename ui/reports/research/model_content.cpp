#include "ui/reports/research/model_content.h"

#include "core/base/text/dates.h"
#include "ui/reports/patients/outlook_content.h"

namespace nico {

Blocks clinicModelBlocks(const std::vector<StudyModels>& studies)
{
    Blocks blocks;
    Grid earlier{{tr("Study"), tr("Model"), tr("In use from"), tr("Trained on"), tr("People")}, {}, 4};
    for (const StudyModels& study : studies) {
        const auto& [preset, models] = std::tie(*study.preset, study.models);
        if (preset.gradesDependence && std::ranges::none_of(models, &ClinicModel::inUse))
            blocks << Heading{preset.title} << Paragraph{study.obstacle, Tone::Note};
        if (study.trackRecord)
            blocks << trackRecordBlocks(*study.trackRecord);
        for (const auto& [id, added, inUse, card] : models) {
            if (!inUse)
                earlier.rows.push_back(
                    {preset.title, card.shownLabel(), formatMoment(added), card.source, formatNumber(card.people)});
            if (!inUse || !preset.gradesDependence)
                continue;
            blocks << Heading{preset.title} << Paragraph{card.evidence(), Tone::Good};
            if (!study.obstacle.isEmpty())
                blocks << Paragraph{tr("The clinic's model is not applied. %1").arg(study.obstacle), Tone::Warning};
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
