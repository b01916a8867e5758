#include "core/clinic/models_in_use.h"

#include "core/store/rows/models.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

void storeLevels(Store& store, const std::vector<Id>& patients, SeverityModel& model, const Progress& progress)
{
    const ClinicInfo clinic = selectClinicInfo(store);
    const auto grade = [&](const PatientRecord& record) {
        for (const Session& session : record.sessions)
            if (!model.stored.contains({session.id, session.revision}))
                if (const auto estimate = assess(record, session, clinic, &model).estimate)
                    putEstimate(store, session, *estimate);
    };
    forEachRecord(store, patients, Part::Sessions | Part::Ftnds, grade, progress);
}

void storeOutlooks(Store& store, const std::vector<Id>& patients, const Preset& preset, OutlookModel model,
                   const Progress& progress)
{
    Id modelId = model.id;
    const auto estimate = [&](const PatientRecord& record) {
        const auto outlook = outlookBy(model, record);
        if (!outlook || !outlook->withheld.isEmpty())
            return;
        if (modelId == 0)
            modelId = putStarterModel(store, starterModel(preset));
        putOutlook(store, outlook->intake, modelId, outlook->part, outlook->probability);
    };
    forEachRecord(store, patients, Part::Intakes | Part::Ftnds, estimate, progress);
}

} // namespace

std::optional<SeverityModel> severityModelOf(Store& store, Id patient)
{
    const auto model = selectModelInUse(store, u"severity"_s);
    if (!model)
        return std::nullopt;
    return SeverityModel{.model = *model,
                         .parts = selectModelParts(store, model->id, patient),
                         .stored = selectEstimates(store, model->id, patient)};
}

OutlookModel outlookModelOf(Store& store, const Preset& preset, Id patient)
{
    const auto own = selectModelInUse(store, preset.id);
    const QString obstacle = own ? obstacleToOutlook(own->card) : QString();
    if (!own || !obstacle.isEmpty())
        return OutlookModel::starter(preset, obstacle);
    return {own->id, own->card, selectModelParts(store, own->id, patient)};
}

void storeEstimates(Store& store, Id patient, const Progress& progress)
{
    const auto patients = patient == 0 ? allPatients(store) : std::vector{patient};
    if (auto model = severityModelOf(store, patient))
        storeLevels(store, patients, *model, progress);
    for (const Preset* preset : outlookPresets())
        storeOutlooks(store, patients, *preset, outlookModelOf(store, *preset, patient), progress.quiet());
}

} // namespace nico
