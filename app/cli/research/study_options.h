#pragma once

// The options that the commands on a cohort share.
#include "app/cli/command.h"
#include "core/study/run/setup.h"

namespace nico::cli {

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline constexpr Option studyArgument{"STUDY", "severity, quit or copd", Option::Kind::Required};
inline constexpr Option dataArgument{"DATA", "A table, a clinic's folder, or \"example\"", Option::Kind::Required};

/// How the file is written, --step and --where.
Options tableOptions();
/// --target, --group and --session.
Options outcomeOptions();
/// The choice of predictors.
Options predictorOptions();
/// --pdf, --export and --json.
Options outputOptions();

/// All of those that were given, with the plan of `preset`.
StudySetup setupIn(const Arguments& arguments, const Console& console, const Preset& preset);

/// The data after its steps, and the clinic if it is one.
struct OpenData {
    std::unique_ptr<Clinic> clinic;
    Source source;

    [[nodiscard]] ClinicAccess access() const;
};
OpenData openData(const StudySetup& setup, Console& console);

/// Prints the document, or with --json `json`, and writes what --pdf and --export ask for.
void deliver(const Arguments& arguments, Console& console, const std::function<Json()>& json,
             const std::function<Document(bool forExport)>& document, Clinic* clinic = nullptr);
/// The part of `deliver` that answers --pdf and --export.
void writeRequestedFiles(const Arguments& arguments, Console& console, const std::function<Document(bool)>& document,
                         Clinic* clinic = nullptr);

} // namespace nico::cli
