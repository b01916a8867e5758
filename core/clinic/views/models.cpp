#include "core/clinic/views/models.h"

#include "core/clinic/models_in_use.h"
#include "core/clinic/views/study_data.h"
#include "core/store/rows/models.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"

namespace nico {

std::vector<Outlook> viewOutlooks(Clinic& clinic, Id patient)
{
    return clinic.view([&](Store& store) {
        const PatientRecord record = readRecord(store, patient, Part::Intakes | Part::Ftnds);
        clinic.noteView(AuditAction::ViewPatient, patient);
        std::vector<Outlook> outlooks;
        for (const Preset* preset : outlookPresets()) {
            OutlookModel model = outlookModelOf(store, *preset, patient);
            if (const auto outlook = outlookBy(model, record))
                explainOutlook(outlooks.emplace_back(*outlook), model, record);
        }
        return outlooks;
    });
}

TrackRecord viewTrackRecord(Clinic& clinic, const Preset& preset, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        OutlookModel model = outlookModelOf(store, preset, 0);
        return trackRecordOf(model, readOutlookCases(store, preset, progress.quiet()), progress);
    });
}

std::vector<StudyModels> viewModels(Clinic& clinic, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        std::vector<StudyModels> studies;
        for (const Preset& preset : knownPresets()) {
            StudyModels& study =
                studies.emplace_back(StudyModels{.preset = &preset, .models = selectModels(store, preset.id)});
            const auto inUse = std::ranges::find_if(study.models, &ClinicModel::inUse);
            if (!preset.gradesDependence)
                study.trackRecord = viewTrackRecord(clinic, preset, progress.quiet());
            else if (inUse == study.models.end())
                study.obstacle = describeMissingModel(store);
            else
                study.obstacle = obstacleToUse(selectClinicInfo(store), inUse->card);
        }
        return studies;
    });
}

} // namespace nico
