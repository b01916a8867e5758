#pragma once

#include <sys/types.h>

// Keeps what is needed to take back each change of a file or folder, until that file or folder is synced. It is part of
// the preloaded `failing_disk`.
namespace nico::test::power {

/// Each before the call that it is about. The change of a name is kept only if the call succeeds.
void noteWrite(int file, off64_t offset, size_t size);
void noteResize(int file, off64_t size);
/// `from` is null for a file or folder that is made or linked, and `to` for one that is deleted.
struct NameChange {
    NameChange(const char* from, const char* to);
    int keepIfDone(int result) const;

    struct Name {
        int folder = -1;
        char name[256] = {};
    } source, target;
    /// The file that loses its name.
    int displaced = -1;
};

void noteSync(int file);

/// Takes back all that is not synced. With a seed, each file and folder keeps a random number of its first changes,
/// as if the system had been writing them out when the power went.
void cut(unsigned seed = 0);

} // namespace nico::test::power
