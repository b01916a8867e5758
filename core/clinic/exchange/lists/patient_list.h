#pragma once

#include "core/records/attempts/outcomes.h"
#include "core/records/patients/ftnd.h"
#include "core/table/import/import_kind.h"
#include "core/table/readers/cell_table.h"

namespace nico {

inline constexpr int maxImportedPatients = 200'000;

/// The care that one row of a caseload tells of. Nothing in it has its patient or its clinician yet.
struct ListedCare {
    std::optional<Attempt> attempt;
    std::optional<Ftnd> ftnd;
    /// Each holds a breath CO, by the weeks of its follow-up, or 0 for the first.
    std::map<int, Visit> coReadings;
    QDateTime appointment;
    QString adviser;
};

/// A practice's list of patients, or a service's caseload, which has a row for each of a patient's attempts.
struct PatientList {
    struct Row {
        Patient patient;
        ListedCare care;
        int line;
    };

    std::vector<Row> rows;
    std::vector<RowProblem> problems;
};

/// Only the name and the birth date are needed.
ImportKind patientListImport(PatientList& result, const OutcomeRules& rules);

} // namespace nico
