#pragma once

// All that the command line needs from the operating system.
#include <thread>

namespace nico {

/// Whether someone is there to answer a question.
bool hasTerminal();

/// Whether the terminal shows what is typed.
void setEcho(bool shown);

/// While one exists, Ctrl-C and a request to terminate set a flag instead of ending the program.
class InterruptWatch {
public:
    InterruptWatch();
    ~InterruptWatch();
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;

    [[nodiscard]] std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::jthread m_watcher;
};

} // namespace nico
