#include "core/clinic/commands/models.h"

#include "core/clinic/models_in_use.h"
#include "core/store/rows/models.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

Confirmation questionOnModel(const ModelCard& card)
{
    QString question =
        tr("Make this the clinic's model for \"%1\"?\n\n%2").arg(presetNamed(card.study).title, card.evidence());
    if (const QString caution = cautionOn(card); !caution.isEmpty())
        question += u"\n\n"_s + caution;
    return {.question = question, .goOn = tr("Put to use"), .restatesRequest = true};
}

} // namespace

QString cautionOn(const ModelCard& card)
{
    return card.banding
               ? QString()
               : tr("Use it only if it learned from real measurements, of people who are not this clinic's patients.");
}

Id putToUse(Clinic& clinic, const FittedModel& model, const Progress& progress)
{
    return clinic.command(Right::Administration, [&](Store& store) {
        refuseModel(obstacleToUse(selectClinicInfo(store), model.card));
        const auto before = selectModelInUse(store, model.card.study);
        if (before && obstacleToOutlook(before->card).isEmpty())
            refuseModel(obstacleToOutlook(model.card));
        clinic.confirmNow({questionOnModel(model.card)});

        if (before)
            markRetired(store, before->id);
        const Id id = insertModel(store, model);
        storeEstimates(store, 0, progress);
        return id;
    });
}

void retireModel(Clinic& clinic, Id model)
{
    clinic.command(Right::Administration, [&](Store& store) {
        clinic.confirmNow({{.question = tr("Stop using this model? It stays on file with the estimates that it made."),
                            .goOn = tr("Stop using it"),
                            .restatesRequest = true}});
        markRetired(store, model);
        storeEstimates(store, 0);
    });
}

TrialCounter trialCounterOf(const ClinicAccess& access)
{
    if (!access)
        return nullptr;
    return [access](const QByteArray& cohort, const QByteArrayList& trials) {
        int count = 0;
        access([&](Clinic& clinic) {
            count = clinic.command(Right::AnyUser, [&](Store& store) { return putTrials(store, cohort, trials); });
        });
        return count;
    };
}

} // namespace nico
