#include "tests/support/power_cut.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <random>
#include <string>
#include <utility>
#include <vector>

// The calls that `failing_disk` replaces are made by `syscall` here. No file is ever closed, since that would drop the
// locks that SQLite holds on it.
namespace nico::test::power {
namespace {

struct Change {
    ino_t of;
    bool isOfName;
    std::function<void()> undo;
};

struct Journal {
    std::mutex lock;
    std::vector<Change> changes;
    std::map<ino_t, int> handles;
};

Journal& journal()
{
    // It must outlast the program's static objects.
    static auto* const kept = new Journal;
    return *kept;
}

struct stat statusOf(int file)
{
    struct stat status {};
    fstat(file, &status);
    return status;
}

int openAt(int folder, const char* name, int flags)
{
    return static_cast<int>(syscall(SYS_openat, folder, name, flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

std::string pathOf(int file)
{
    return "/proc/self/fd/" + std::to_string(file);
}

NameChange::Name nameOf(const char* path)
{
    NameChange::Name found;
    if (!path)
        return found;
    auto whole = std::filesystem::absolute(path).lexically_normal();
    whole = whole.has_filename() ? whole : whole.parent_path();
    found.folder = openAt(AT_FDCWD, whole.parent_path().c_str(), O_RDONLY | O_DIRECTORY);
    whole.filename().string().copy(found.name, sizeof found.name - 1);
    return found;
}

void bringBack(int file, const NameChange::Name& name)
{
    off64_t start = 0;
    sendfile64(openAt(name.folder, name.name, O_WRONLY | O_CREAT | O_EXCL), file, &start, statusOf(file).st_size);
}

} // namespace

void noteWrite(int file, off64_t offset, size_t size)
{
    const struct stat before = statusOf(file);
    if (file <= STDERR_FILENO || !S_ISREG(before.st_mode))
        return;
    const std::lock_guard oneAtATime(journal().lock);
    auto [known, isNew] = journal().handles.try_emplace(before.st_ino);
    if (isNew)
        known->second = openAt(AT_FDCWD, pathOf(file).c_str(), O_RDWR);
    const int handle = known->second;
    std::string old(size, 0);
    old.resize(std::max<ssize_t>(pread64(handle, old.data(), size, offset), 0));
    journal().changes.push_back({before.st_ino, false, [=] {
                                     syscall(SYS_pwrite64, handle, old.data(), old.size(), offset);
                                     syscall(SYS_ftruncate, handle, before.st_size);
                                 }});
}

void noteResize(int file, off64_t size)
{
    noteWrite(file, size, std::max<off64_t>(statusOf(file).st_size - size, 0));
}

NameChange::NameChange(const char* from, const char* to) : source(nameOf(from)), target(nameOf(to))
{
    const Name& lost = to ? target : source;
    struct stat status {};
    if (fstatat(lost.folder, lost.name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode))
        displaced = openAt(lost.folder, lost.name, O_RDONLY);
}

int NameChange::keepIfDone(int result) const
{
    if (result < 0)
        return result;
    const Name lost = target.folder >= 0 ? target : source;
    const auto undo = [*this, lost] {
        std::error_code ignored;
        if (source.folder >= 0 && target.folder >= 0)
            syscall(SYS_renameat2, target.folder, target.name, source.folder, source.name, 0);
        else if (target.folder >= 0)
            std::filesystem::remove_all(pathOf(target.folder) + '/' + target.name, ignored);
        if (displaced >= 0)
            bringBack(displaced, lost);
    };
    const std::lock_guard oneAtATime(journal().lock);
    journal().changes.push_back({statusOf(lost.folder).st_ino, true, undo});
    return result;
}

void noteSync(int file)
{
    const std::lock_guard oneAtATime(journal().lock);
    std::erase_if(journal().changes, [synced = statusOf(file).st_ino](const Change& one) { return one.of == synced; });
}

void cut(unsigned seed)
{
    // For good: no other thread may change anything more.
    journal().lock.lock();
    const std::vector<Change>& changes = journal().changes;
    std::map<ino_t, unsigned> lost;
    for (const Change& change : changes)
        ++lost[change.of];
    std::minstd_rand random(seed);
    for (std::map<ino_t, bool> isDrawn; const Change& change : changes)
        if (seed != 0 && !std::exchange(isDrawn[change.of], true))
            lost[change.of] = random() % (lost[change.of] + 1);
    // The contents first, since a file that gets its name back is copied.
    for (const bool names : {false, true}) {
        for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
            if (change->isOfName != names || lost[change->of] == 0)
                continue;
            --lost[change->of];
            change->undo();
        }
    }
}

} // namespace nico::test::power
