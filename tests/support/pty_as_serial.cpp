// libserialport takes a device for a serial port only if sysfs lists it and it has modem lines. A pseudo-terminal
// has neither, so these stand in for the three C library calls through which libserialport finds that out.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <string_view>

namespace {

const char* listedInSysfs(const char* path)
{
    return std::string_view(path).starts_with("/sys/class/tty/pts/") ? "/sys/class/tty/tty" : path;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved ones.
extern "C" {

int lstat(const char* path, struct stat* status) noexcept
{
    return fstatat(AT_FDCWD, listedInSysfs(path), status, AT_SYMLINK_NOFOLLOW);
}

// What lstat was called in the C library that Debian's libserialport was built against.
int __lxstat(int, const char* path, struct stat* status)
{
    return lstat(path, status);
}

ssize_t readlink(const char* path, char* target, size_t size) noexcept
{
    return readlinkat(AT_FDCWD, listedInSysfs(path), target, size);
}

int ioctl(int file, unsigned long request, ...) noexcept
{
    std::va_list rest;
    va_start(rest, request);
    void* data = va_arg(rest, void*);
    va_end(rest);
    const auto result = static_cast<int>(syscall(SYS_ioctl, file, request, data));
    if (result >= 0 || errno != ENOTTY)
        return result;
    if (request == TIOCMGET)
        *static_cast<int*>(data) = 0;
    return request == TIOCMGET || request == TIOCMBIS || request == TIOCMBIC ? 0 : result;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
