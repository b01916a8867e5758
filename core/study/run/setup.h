#pragma once

#include "core/study/run/findings.h"

#include "core/table/readers/read_options.h"
#include <QByteArrayList>
#include <functional>

namespace nico {

/// In place of a file's name, this stands for the study's simulated example.
inline const QString exampleData = QStringLiteral("example");

/// All that a researcher chooses for a study. It can be saved, and run again to the same numbers.
struct StudySetup {
    /// A file, a clinic's folder, or `exampleData`.
    QString data;
    ReadOptions reading;
    QStringList steps;
    Roles roles;
    /// A column for each of whose values the study is run again.
    QString by;
    StudyPlan plan;
};

struct StudyRun {
    /// Empty for everyone, and otherwise as in "sex = female".
    QString subgroup;
    StudyResult result;
    Findings findings;
};

/// Notes that these models were tried on this cohort, and returns how many different tries there have been on any. So
/// running again until one passes, with other settings or other sessions, does not make it qualify.
using TrialCounter = std::function<int(const QByteArray& cohort, const QByteArrayList& trials)>;

/// Everyone first, then each subgroup that is large enough; the notes name the others. `source` is after its steps.
std::vector<StudyRun> runSetup(const StudySetup& setup, const Source& source, const TrialCounter& countTrials,
                               const Progress& progress = {});

struct SavedStudy {
    StudySetup setup;
    /// Of the cohort that it was run on, and of the predictions that came out.
    QString dataFingerprint;
    QString resultFingerprint;

    /// In plain words, whether this run had the same data and gave the same numbers.
    [[nodiscard]] QString compareWith(const std::vector<StudyRun>& runs) const;
    [[nodiscard]] bool isMatchedBy(const std::vector<StudyRun>& runs) const;
};

/// Holds the choices, the fingerprints and the scores, and none of the data.
void saveStudy(const QString& path, const StudySetup& setup, const std::vector<StudyRun>& runs);
/// Throws for a damaged file, and for one from a newer version.
SavedStudy loadStudy(const QString& path);

} // namespace nico
