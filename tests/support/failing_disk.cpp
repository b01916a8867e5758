// Preloaded into the command line, this counts the calls that change files. NICOSCOPE_FAULT is "kill N", "full N" or
// "error N": the program is killed at call N, the disk is full from that call on, or that one call fails. "interrupt N"
// is Ctrl-C at that call. At the end the count is written to the file NICOSCOPE_FAULT_COUNT, and the number of new
// names whose folder was not synced to NICOSCOPE_UNSYNCED_COUNT.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace {

std::atomic<long> calls = 0;

/// The inode of each new name's folder, until that is synced and it becomes 0.
std::array<std::atomic<ino_t>, 1000> unsyncedFolders{};
std::atomic<size_t> newNames = 0;

int noteNewName(int result, const char* path)
{
    struct stat folder {};
    if (result == 0 && stat((std::filesystem::absolute(path) / "..").lexically_normal().c_str(), &folder) == 0)
        unsyncedFolders[newNames++ % unsyncedFolders.size()] = folder.st_ino;
    return result;
}

void noteSync(int file)
{
    struct stat status {};
    if (fstat(file, &status) != 0)
        return;
    for (auto& folder : unsyncedFolders)
        if (folder == status.st_ino)
            folder = 0;
}

enum class Needs { Room, NoRoom };

bool fails(Needs needs)
{
    static const char* const fault = std::getenv("NICOSCOPE_FAULT");
    const long call = ++calls;
    if (!fault)
        return false;
    const std::string_view kind(fault);
    const long at = std::atol(fault + kind.find(' '));
    if (kind.starts_with("kill") && call == at)
        std::raise(SIGKILL);
    if (kind.starts_with("interrupt") && call == at)
        std::raise(SIGINT);
    const bool isFull = kind.starts_with("full") && call >= at && needs == Needs::Room;
    if (!isFull && call != at)
        return false;
    errno = isFull ? ENOSPC : EIO;
    return isFull || kind.starts_with("error");
}

bool failsOn(int file, Needs needs)
{
    struct stat status {};
    return file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode) && fails(needs);
}

int call(bool failed, auto... arguments)
{
    return failed ? -1 : static_cast<int>(syscall(arguments...));
}

[[gnu::destructor]] void tellCount()
{
    if (const char* path = std::getenv("NICOSCOPE_FAULT_COUNT"))
        std::ofstream(path) << calls.load();
    if (const char* path = std::getenv("NICOSCOPE_UNSYNCED_COUNT"))
        std::ofstream(path) << std::ranges::count_if(unsyncedFolders, [](ino_t folder) { return folder != 0; });
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved ones.
extern "C" {

ssize_t write(int file, const void* bytes, size_t size)
{
    return call(failsOn(file, Needs::Room), SYS_write, file, bytes, size);
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset)
{
    return call(failsOn(file, Needs::Room), SYS_pwrite64, file, bytes, size, offset);
}

int fsync(int file)
{
    noteSync(file);
    return call(failsOn(file, Needs::NoRoom), SYS_fsync, file);
}

int fdatasync(int file)
{
    return call(failsOn(file, Needs::NoRoom), SYS_fdatasync, file);
}

int rename(const char* from, const char* to) noexcept
{
    return noteNewName(call(fails(Needs::NoRoom), SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0), to);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept
{
    return noteNewName(call(fails(Needs::NoRoom), SYS_linkat, fromFolder, from, toFolder, to, flags), to);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
