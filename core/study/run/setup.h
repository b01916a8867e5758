#pragma once

#include "core/store/clinic.h"
#include "core/study/run/comparison.h"

namespace nico {

/// All that a researcher chooses for a study. It can be saved, and run again to the same numbers.
struct StudySetup {
    /// A file, a clinic's folder, or `exampleData`.
    QString data;
    QString sheet;
    QStringList steps;
    Roles roles;
    /// A column for each of whose values the study is run again.
    QString by;
    StudyPlan plan;
};

/// Before its steps. `clinic` must be the open clinic if the data is one.
Source loadSource(const StudySetup& setup, Clinic* clinic, const Progress& progress = {});

struct StudyRun {
    /// Empty for everyone, and otherwise as in "sex = female".
    QString subgroup;
    StudyResult result;
    Findings findings;
};

inline constexpr int mostSubgroups = 12;

/// Everyone first, then each subgroup that is large enough; the notes name the others. `source` is after its steps.
/// With a clinic, that remembers which models were tried.
std::vector<StudyRun> runSetup(const StudySetup& setup, const Source& source, Clinic* clinic,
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
