#pragma once

#include "core/clinic/clinic.h"
#include "core/records/estimates/outlook.h"

namespace nico {

/// From the latest intake: the chance of quitting, and with COPD the chance of still smoking. Empty without an intake.
std::vector<Outlook> viewOutlooks(Clinic& clinic, Id patient);

TrackRecord viewTrackRecord(Clinic& clinic, const Preset& preset, const Progress& progress = {});

/// The clinic's models for one study.
struct StudyModels {
    const Preset* preset;
    /// Newest first.
    std::vector<ClinicModel> models;
    /// Of the severity study: why no model is in use, or why the one in use is not applied.
    QString obstacle;
    /// Of the others.
    std::optional<TrackRecord> trackRecord;
};

std::vector<StudyModels> viewModels(Clinic& clinic, const Progress& progress = {});

} // namespace nico
