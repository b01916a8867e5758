#pragma once

#include "core/records/patients/ftnd.h"
#include "core/records/sessions/session.h"
#include "core/store/clinic.h"
#include "core/study/data/source.h"

namespace nico {

/// Why no model of adults may learn from the session or be applied to it; empty if one may.
QString unfitForModels(const Session& session, const Patient& patient);

/// The clinic's sound, labelled sessions of patients who consent to research, a row for each valid sample. Its
/// columns are `patient` and `session` (row ids, not the IDs that users know), `level`, `age`, `sex` and the inputs.
/// Levels with too few people to qualify are left out, as long as two others remain.
Source clinicSource(Clinic& clinic, const Progress& progress = {});

/// In plain words, what the clinic lacks before it can train a model that qualifies.
QString trainingNeeds(Clinic& clinic);

} // namespace nico
