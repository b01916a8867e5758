#pragma once

#include "core/study/data/source.h"
#include "core/study/trials/trial_plan.h"

namespace nico {

/// A trial's table, brought to one row a person.
struct Participants {
    /// With what was left to be found filled in.
    TrialPlan plan;
    /// The first row of each person who has an arm.
    Table table;
    /// The control first.
    QStringList arms;
    std::vector<int> arm;
    /// For each person, 1, 0 or missing; empty if the plan has no such column.
    std::vector<double> abstinent;
    std::vector<double> hadEvent;
    std::vector<double> time;
    /// The columns that change from one visit of a person to the next.
    QStringList changing;
    /// The people in the data before any step.
    int inData = 0;
    int withoutArm = 0;
    /// How the table was read.
    QStringList notes;
};

/// A filter on the visit alone chooses the visit that counts, and keeps those who were lost by then. Throws, naming
/// the cause, if the table cannot make a trial.
Participants participantsIn(const Source& loaded, const QStringList& steps, TrialPlan plan,
                            const Progress& progress = {});

} // namespace nico
