#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/clinic/exchange/lists/patient_list.h"

namespace nico {

struct ImportedPatients {
    int added = 0;
    /// Those whom the clinic had already.
    int known = 0;
    int died = 0;
    int attempts = 0;
    int outcomes = 0;
    int alerts = 0;
    int pastAppointments = 0;
    int filledIn = 0;
    /// Of quit dates and outcomes that an earlier list brought.
    std::vector<RowProblem> corrections;
    QStringList differingLines;
    /// Of the people who were left out because they have been erased.
    QStringList erasedLines;
    /// They have no login yet.
    QStringList newAdvisers;
    /// The rows that could be read, and do not fit what the clinic has.
    std::vector<RowProblem> problems;
    /// Pairs in the whole clinic that may be one person.
    int likelyDuplicates = 0;

    [[nodiscard]] QString describe() const;
};

struct ListOptions {
    /// Someone who has been erased is added again.
    bool bringsBack = false;
    /// It stores nothing and asks nothing, and says what it would have done.
    bool isDryRun = false;
};

/// Asks before it leaves out any row that cannot be read or stored. Importing a list again adds what is new in it,
/// and asks before it corrects what an earlier one said.
ImportedPatients importPatients(Clinic& clinic, const PatientList& list, ListOptions options = {},
                                const Progress& progress = {});

} // namespace nico
