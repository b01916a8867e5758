#pragma once

#include "core/base/progress.h"
#include "core/records/patients/patient.h"

#include <QStringList>
#include <functional>

namespace nico {

inline constexpr int maxImportedPatients = 200'000;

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

    /// Runs the step, and gives what it refuses as bad input the file and the line.
    void atLine(int line, const std::function<void()>& step) const;
};

} // namespace nico
