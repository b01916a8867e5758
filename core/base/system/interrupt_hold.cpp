#include "core/base/system/interrupt_hold.h"

#include "core/base/error.h"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace nico {
namespace {

#ifdef _WIN32
constexpr std::array endingSignals{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP};
#endif

std::mutex holdsLock;
int holds = 0;
std::atomic<int> heldSignal = 0;

void holdSignal(int signal)
{
    heldSignal = signal;
}

using SignalHandler = void (*)(int);

/// For each ending signal that has the handler `from`.
void replaceHandlers(SignalHandler from, SignalHandler to)
{
    for (const int signal : endingSignals)
        // A handler can be read only by setting another, and this one loses no signal meanwhile.
        if (const SignalHandler found = std::signal(signal, holdSignal); found != SIG_ERR)
            std::signal(signal, found == from ? to : found);
}

} // namespace

InterruptHold::InterruptHold()
{
    const std::lock_guard oneAtATime(holdsLock);
    if (holds++ == 0)
        replaceHandlers(SIG_DFL, holdSignal);
}

InterruptHold::~InterruptHold()
{
    const std::lock_guard oneAtATime(holdsLock);
    if (--holds > 0)
        return;
    replaceHandlers(holdSignal, SIG_DFL);
    if (const int signal = heldSignal.exchange(0))
        std::raise(signal);
}

void InterruptHold::throwIfInterrupted()
{
    if (heldSignal != 0)
        throw Error(ErrorKind::Cancelled, "Cancelled.");
}

} // namespace nico
