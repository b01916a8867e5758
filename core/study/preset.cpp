#include "core/study/preset.h"

#include "core/text/text.h"

namespace nico {
namespace {

Preset severityPreset()
{
    return {.id = u"severity"_s,
            .title = tr("Dependence level from vital signs"),
            .paper = u"Bascil and Iscanli 2025"_s,
            .gradesDependence = true,
            .models = {"tree", "knn", "svm", "session-lda"},
            .balances = {Balance::None, Balance::Smote, Balance::Weights},
            .pca = {false, true},
            .settings = {{"knn", {{{"neighbours", 3.0}}}}, {"svm", {{{"gamma", 1.0}}}}}};
}

} // namespace

const std::vector<Preset>& knownPresets()
{
    static const std::vector presets{severityPreset()};
    return presets;
}

const Preset& presetNamed(const QString& id)
{
    QStringList ids;
    for (const Preset& preset : knownPresets()) {
        if (preset.id == id)
            return preset;
        ids << preset.id;
    }
    fail(ErrorKind::WrongCall, tr("There is no study \"%1\". The studies are: %2.").arg(id, ids.join(u", ")));
}

} // namespace nico
