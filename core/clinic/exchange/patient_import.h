#pragma once

#include "core/clinic/clinic.h"
#include "core/clinic/exchange/patient_list_file.h"

namespace nico {

struct ImportedPatients {
    int added = 0;
    /// Those whom the clinic had already, and who were left as they are.
    int known = 0;
    /// Pairs in the whole clinic that may be one person.
    int likelyDuplicates = 0;

    [[nodiscard]] QString describe() const;
};

/// All or none. Throws if an ID belongs to someone else.
ImportedPatients importPatients(Clinic& clinic, const PatientList& list, const Progress& progress = {});

} // namespace nico
