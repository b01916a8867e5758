// Preloaded into the command line, this counts the calls that change files. NICOSCOPE_FAULT is a kind and a number N:
//   kill       The program is killed at call N.
//   cut        The same, and all that it has not synced is lost. If it ends before, that is lost then.
//   tear       The same, but a random part of it is lost.
//   full       The disk is full from call N on.
//   error      That one call fails.
//   interrupt  Ctrl-C at that call.
// At the end the count is written to the file NICOSCOPE_FAULT_COUNT. With NICOSCOPE_LOST_SYNCS set to "files" or
// "folders", syncing those does nothing, which shows whether a test would notice.

// The checked versions of `open` are inline, and could not be replaced.
#undef _FORTIFY_SOURCE

#include "tests/support/power_cut.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string_view>

namespace {

namespace power = nico::test::power;

std::atomic<long> calls = 0;

std::string_view variable(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool faultIs(std::string_view kind)
{
    return variable("NICOSCOPE_FAULT").starts_with(kind);
}

long faultyCall()
{
    const std::string_view fault = variable("NICOSCOPE_FAULT");
    return fault.empty() ? 0 : std::atol(fault.data() + fault.find(' '));
}

bool cutsPower()
{
    return faultIs("cut") || faultIs("tear");
}

void cutPower()
{
    if (cutsPower())
        power::cut(faultIs("tear") ? faultyCall() : 0);
}

enum class Needs { Room, NoRoom };

bool fails(Needs needs)
{
    const long call = ++calls, at = faultyCall();
    if (call == at && (faultIs("kill") || cutsPower())) {
        cutPower();
        std::raise(SIGKILL);
    }
    if (call == at && faultIs("interrupt"))
        std::raise(SIGINT);
    const bool isFull = faultIs("full") && call >= at && needs == Needs::Room;
    if (!isFull && call != at)
        return false;
    errno = isFull ? ENOSPC : EIO;
    return isFull || faultIs("error");
}

bool isRegular(int file)
{
    struct stat status {};
    return file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
}

int call(auto... arguments)
{
    return static_cast<int>(syscall(arguments...));
}

int changeName(const char* from, const char* to, auto... arguments)
{
    if (!cutsPower())
        return call(arguments...);
    const power::NameChange change(from, to);
    return change.keepIfDone(call(arguments...));
}

/// Whether the write may go ahead.
bool mayWrite(int file, off64_t offset, size_t size)
{
    if (isRegular(file) && fails(Needs::Room))
        return false;
    if (cutsPower())
        power::noteWrite(file, offset, size);
    return true;
}

int syncBy(long systemCall, int file)
{
    if (isRegular(file) && fails(Needs::NoRoom))
        return -1;
    if (variable("NICOSCOPE_LOST_SYNCS") != (isRegular(file) ? "files" : "folders"))
        power::noteSync(file);
    return call(systemCall, file);
}

[[gnu::destructor]] void atEnd()
{
    if (const char* path = std::getenv("NICOSCOPE_FAULT_COUNT"))
        std::ofstream(path) << calls.load();
    cutPower();
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved ones.
extern "C" {

ssize_t write(int file, const void* bytes, size_t size)
{
    return mayWrite(file, isRegular(file) ? lseek64(file, 0, SEEK_CUR) : 0, size) ? call(SYS_write, file, bytes, size)
                                                                                  : -1;
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset)
{
    return mayWrite(file, offset, size) ? call(SYS_pwrite64, file, bytes, size, offset) : -1;
}

int ftruncate64(int file, off64_t size) noexcept
{
    if (cutsPower())
        power::noteResize(file, size);
    return call(SYS_ftruncate, file, size);
}

int fsync(int file)
{
    return syncBy(SYS_fsync, file);
}

int fdatasync(int file)
{
    return syncBy(SYS_fdatasync, file);
}

int open64(const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    va_end(rest);
    const bool isNew = (flags & O_CREAT) != 0 && access(path, F_OK) != 0;
    return isNew ? changeName(nullptr, path, SYS_openat, AT_FDCWD, path, flags, mode)
                 : call(SYS_openat, AT_FDCWD, path, flags, mode);
}

int mkdir(const char* path, mode_t mode) noexcept
{
    return changeName(nullptr, path, SYS_mkdirat, AT_FDCWD, path, mode);
}

int unlink(const char* path) noexcept
{
    return changeName(path, nullptr, SYS_unlinkat, AT_FDCWD, path, 0);
}

int rename(const char* from, const char* to) noexcept
{
    return fails(Needs::NoRoom) ? -1 : changeName(from, to, SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept
{
    return fails(Needs::NoRoom) ? -1 : changeName(nullptr, to, SYS_linkat, fromFolder, from, toFolder, to, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
