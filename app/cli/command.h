#pragma once

#include "app/cli/console.h"
#include "core/base/system/terminal.h"

#include "core/clinic/views/chart.h"
#include "core/numeric/seed.h"

#include <map>

namespace nico::cli {

struct Option {
    enum class Kind { Optional, Required, Flag, Repeated };

    /// "--out", or for a positional argument "CLINIC".
    const char* name;
    const char* help;
    Kind kind = Kind::Optional;
};

inline constexpr Option clinicArgument{"CLINIC", "The clinic's folder", Option::Kind::Required};
inline constexpr Option patientOption{"--patient", "The patient's ID", Option::Kind::Required};
inline constexpr Option jsonFlag{"--json", "Print the result as JSON", Option::Kind::Flag};
inline constexpr Option seedOption{"--seed", "The random seed (default 1)"};

/// What a command was called with, by option name. A value of the wrong form throws `ErrorKind::WrongCall`.
struct Arguments {
    std::map<std::string, QStringList> given;

    [[nodiscard]] bool has(const char* name) const { return given.contains(name); }
    [[nodiscard]] QStringList all(const char* name) const { return has(name) ? given.at(name) : QStringList(); }
    [[nodiscard]] QString text(const char* name) const { return all(name).value(0); }
    /// Parted by commas.
    [[nodiscard]] QStringList list(const char* name) const;
    [[nodiscard]] std::optional<int> integer(const char* name, int lowest, int highest) const;
    /// The value's position among `choices`, in any letter case.
    [[nodiscard]] int choice(const char* name, const QStringList& choices) const;
    /// A number between 0 and 1, and neither of them.
    [[nodiscard]] std::optional<double> share(const char* name) const;
    /// "yes" or "no".
    [[nodiscard]] std::optional<bool> flag(const char* name) const;
    /// `otherwise` if the option is not given.
    [[nodiscard]] QDate date(const char* name, QDate otherwise = {}) const;

    template <class Enum>
    [[nodiscard]] std::optional<Enum> named(const char* name) const
    {
        return has(name) ? std::optional(parseName<Enum>(text(name))) : std::nullopt;
    }

    [[nodiscard]] Seed seed() const { return integer(seedOption.name, 0, INT32_MAX).value_or(1); }
};

/// The clinic, and the patient whom `--patient` names.
struct OpenPatient {
    std::unique_ptr<Clinic> clinic;
    Id patient;

    OpenPatient(const Arguments& arguments, Console& console, const char* option = "--patient");
    [[nodiscard]] PatientChart chart() const { return viewChart(*clinic, patient); }
};

struct Command {
    /// One word, or two as in "patient add".
    const char* name;
    const char* help;
    std::vector<Option> options;
    void (*run)(const Arguments&, Console&);
};

using Commands = std::vector<Command>;

/// Runs one call, and returns 0 for success, 1 for a failure and 2 for a wrong call.
int runCommandLine(const std::vector<std::string>& words, Console& console);

} // namespace nico::cli
