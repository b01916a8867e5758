#include "core/base/system/terminal.h"

#include <atomic>
#include <csignal>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <termios.h>
#include <unistd.h>
#endif

namespace nico {
namespace {

std::atomic<bool> interrupted = false;

} // namespace

#ifdef _WIN32
bool hasTerminal()
{
    return _isatty(0) && _isatty(2);
}

void setEcho(bool shown)
{
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode))
        SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), shown ? mode | ENABLE_ECHO_INPUT : mode & ~ENABLE_ECHO_INPUT);
}
#else
bool hasTerminal()
{
    return isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
}

void setEcho(bool shown)
{
    termios mode{};
    if (tcgetattr(STDIN_FILENO, &mode) != 0)
        return;
    mode.c_lflag = shown ? mode.c_lflag | ECHO : mode.c_lflag & ~ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}
#endif

InterruptWatch::InterruptWatch()
{
    interrupted = false;
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { interrupted = true; });
    // A signal handler may set a flag and nothing more, so a thread passes it on.
    m_watcher = std::jthread([this](const std::stop_token& done) {
        while (!done.stop_requested() && !interrupted)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        m_stop.request_stop();
    });
}

InterruptWatch::~InterruptWatch()
{
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, SIG_DFL);
}

} // namespace nico
