#pragma once

#include <stdexcept>
#include <string>

namespace nico {

enum class ErrorKind {
    BadInput,   ///< A value or a file that the user can correct.
    WrongCall,  ///< Options that cannot go together.
    Denied,     ///< A wrong password, or an action that is not allowed.
    Storage,    ///< The disk or the database failed.
    Busy,       ///< Another program is writing to the clinic.
    Damaged,    ///< A clinic's database or key file cannot be read, and a backup is needed.
    NoDevice,   ///< The port is missing, busy or forbidden, or was lost.
    DeviceData, ///< The device is silent, or sends what its driver cannot read.
    Cancelled,
};

/// The one exception that Nicoscope throws. Its message is UTF-8 for the user, and names the cause and the place.
/// It is caught where work enters the program: a command, a slot or a thread.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), m_kind(kind) {}
    /// For code that knows no Qt, and so cannot translate: an English pattern, and what stands for its "%1".
    Error(ErrorKind kind, const char* pattern, const std::string& detail)
        : std::runtime_error(std::string(pattern).replace(std::string_view(pattern).find("%1"), 2, detail)),
          m_kind(kind), m_pattern(pattern), m_detail(detail)
    {
    }

    /// Null unless it was made from one.
    [[nodiscard]] const char* pattern() const { return m_pattern; }
    [[nodiscard]] const std::string& detail() const { return m_detail; }
    [[nodiscard]] ErrorKind kind() const { return m_kind; }

private:
    ErrorKind m_kind;
    const char* m_pattern = nullptr;
    std::string m_detail;
};

inline bool isKind(const std::exception& error, ErrorKind kind)
{
    const auto* known = dynamic_cast<const Error*>(&error);
    return known && known->kind() == kind;
}

} // namespace nico
