#pragma once

#include "core/base/progress.h"
#include "core/records/patients/patient.h"
#include "core/store/clinic.h"

namespace nico {

inline constexpr int mostImportedPatients = 200'000;

/// The patients in a spreadsheet. Columns are found by their names; only the name and the birth date are needed.
struct PatientList {
    struct Row {
        Patient patient;
        int line;
    };

    QString fileName;
    std::vector<Row> rows;
    /// Which column was taken for what, and which were left out.
    QStringList notes;

    /// Errors name the line.
    static PatientList read(const QString& path, const Progress& progress = {});
};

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
