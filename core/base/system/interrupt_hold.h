#pragma once

namespace nico {

/// While any exists, Ctrl-C, a closed terminal or a request to terminate ends the program only once the last has gone,
/// so that what is half-written can be cleared away first. A signal that the program handles or ignores is left alone.
class InterruptHold {
public:
    InterruptHold();
    ~InterruptHold();
    InterruptHold(const InterruptHold&) = delete;
    InterruptHold& operator=(const InterruptHold&) = delete;

    /// Long work calls this as it goes, so that the end is not kept waiting.
    static void throwIfInterrupted();
};

} // namespace nico
