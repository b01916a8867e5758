#pragma once

#include "core/numeric/learn/folds.h"
#include "core/study/data/roles.h"
#include "core/study/data/source.h"

namespace nico {

/// The rows that a study learns from and is scored on.
struct Cohort {
    Dataset data;
    Roles roles;
    /// The positive one of two classes; otherwise -1.
    int positive = -1;
    /// Each row's position in the table, and the names behind the dataset's person and session codes.
    std::vector<int> tableRows;
    QStringList people;
    /// With no group column: each row's id, if the table has a column of them.
    QStringList rowIds;
    QStringList sessions;

    QString sourceName;
    bool simulated = false;
    std::optional<Banding> clinicBanding;
    QStringList steps;
    std::vector<FlowStep> flow;
    QStringList notes;

    [[nodiscard]] int peopleCount() const { return sizeOf(groupsOf(data.person)); }
    [[nodiscard]] bool repeatsPeople() const { return peopleCount() < data.rows(); }
    /// People are counted under the label that most of their rows have.
    [[nodiscard]] std::vector<int> peopleByClass() const { return countPeople(data); }
    [[nodiscard]] QString className(int label) const { return QString::fromStdString(data.classes[label]); }
    /// In any letter case; -1 if there is no such class.
    [[nodiscard]] int labelNamed(const QString& name) const;
    /// The id, or without a group column the table's row counted from 0.
    [[nodiscard]] QString personName(int person) const
    {
        return !people.isEmpty() ? people[person] : rowIds.value(person, QString::number(tableRows[person]));
    }
    /// Changes with any value, name or grouping that the study sees.
    [[nodiscard]] QString fingerprint() const;
};

inline constexpr int maxClasses = 20;

/// Throws, naming the cause, if the table cannot make a study. A default predictor that gives the outcome away is
/// left out, and a chosen one refused. Duplicates of a row count as one person, so that no fold is tested on its own
/// rows.
Cohort buildCohort(const Source& source, const Preset& preset, const Roles& roles);

/// One cell as a learner's input. Throws for a number too large to be a measurement.
float checkedMeasurement(const Column& column, const Table& table, int row);

/// Numbers the rows' people and sessions. With no group column each row is a person, and with no session column each
/// person has one session. Returns the names behind the codes: people first, then sessions.
std::pair<QStringList, QStringList> assignPeople(Dataset& data, const Table& table, const QString& group,
                                                 const QString& session);

} // namespace nico
