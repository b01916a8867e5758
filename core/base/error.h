#pragma once

#include <stdexcept>
#include <string>

namespace nico {

enum class ErrorKind {
    BadInput,   ///< A value or a file that the user can correct.
    WrongCall,  ///< Options that cannot go together.
    Denied,     ///< A wrong password, or an action that is not allowed.
    Storage,    ///< The disk or the database failed.
    NoDevice,   ///< The port is missing, busy or forbidden, or was lost.
    DeviceData, ///< The device is silent, or sends what its driver cannot read.
    Cancelled,
};

/// The one exception that Nicoscope throws. Its message is UTF-8 for the user, and names the cause and the place.
/// It is caught where work enters the program: a command, a slot or a thread.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), m_kind(kind) {}
    [[nodiscard]] ErrorKind kind() const { return m_kind; }

private:
    ErrorKind m_kind;
};

} // namespace nico
