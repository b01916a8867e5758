#pragma once

#include "core/numeric/evaluate/predictions.h"
#include "core/numeric/learn/folds.h"
#include "core/study/data/roles.h"
#include "core/study/data/row_hashes.h"
#include "core/study/data/source.h"

namespace nico {

/// What counts as one case in the main scores: the largest of these within which the outcome never changes.
enum class CaseUnit { Row, Session, Person };
template <>
inline constexpr auto namesOf<CaseUnit> = nameList("row", "session", "person");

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
    /// By which a saved model knows these rows again: of all their cells, and of the predictors and the outcome.
    std::vector<RowHashes> rowHashes;
    /// A category with a value for each row, by which the best model's scores are broken down; it may be empty.
    Column subgroups;

    QString sourceName;
    bool simulated = false;
    std::optional<Banding> clinicBanding;
    QStringList steps;
    std::vector<FlowStep> flow;
    QStringList notes;
    /// The table's rows that were left out.
    int withoutOutcome = 0;
    int withoutPredictor = 0;

    [[nodiscard]] int peopleCount() const { return sizeOf(groupsOf(data.person)); }
    [[nodiscard]] bool repeatsPeople() const { return peopleCount() < data.rows(); }
    [[nodiscard]] CaseUnit unit() const;
    /// Predictions for rows, averaged to one entry a case.
    [[nodiscard]] Predictions casesIn(const Predictions& rows) const;
    /// Someone whose outcome changes counts in each class that they have.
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

/// Sets the cohort's subgroups from the column `by` of the table that it was built from, or else from its sex.
void setSubgroups(Cohort& cohort, const Table& table, const QString& by);
inline constexpr int maxSubgroups = 12;

/// Fills in the features and their values from those columns.
void setFeatures(Dataset& data, const Table& table, const QStringList& names);

/// One cell as a learner's input. Throws for a number too large to be a measurement.
float checkedMeasurement(const Column& column, const Table& table, int row);

/// Numbers the rows' people and sessions. With no group column each row is a person, and with no session column each
/// person has one session. If the outcome changes within a session, each row is one. Returns the names behind the
/// codes: people first, then sessions.
std::pair<QStringList, QStringList> assignPeople(Dataset& data, const Table& table, const QString& group,
                                                 const QString& session);

} // namespace nico
