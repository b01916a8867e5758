// The members of Database that work on the file as a whole.

#include "core/store/sql/database.h"

#include <nlohmann/json.hpp>

#include <QDir>
#include <QFile>

#include <sqlite3.h>

namespace nico {

void Database::copyTo(const QString& path, const Secret& key, const Progress& progress)
{
    constexpr int pagesAtOnce = 1024;
    // Into a database with no key, the copy would succeed and be plain text.
    const Database copy(path, key, Mode::Create);
    // Others' writes would otherwise start the copy again.
    const Snapshot oneState(*this);
    integer("SELECT count(*) FROM sqlite_master");
    sqlite3_backup* backup = sqlite3_backup_init(copy.m_handle.get(), "main", m_handle.get(), "main");
    auto finish = qScopeGuard([&] { sqlite3_backup_finish(backup); });
    int status = backup ? SQLITE_OK : SQLITE_ERROR;
    while (status == SQLITE_OK) {
        status = sqlite3_backup_step(backup, pagesAtOnce);
        progress.report(1 - 1.0 * sqlite3_backup_remaining(backup) / std::max(sqlite3_backup_pagecount(backup), 1));
    }
    finish.dismiss();
    const int finished = sqlite3_backup_finish(backup);
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
        check(SQLITE_CORRUPT);
    copy.check(status == SQLITE_DONE ? finished : status);
}

void Database::shutOthersOut()
{
    // With a write-ahead log every open connection holds a shared lock, so this succeeds only if there is none.
    sqlite3_busy_timeout(m_handle.get(), 1000);
    const int status = sqlite3_exec(m_handle.get(), "PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT", nullptr,
                                    nullptr, nullptr);
    if (status == SQLITE_BUSY)
        fail(ErrorKind::Denied, tr("This changes the clinic's key, so nothing else may be using the clinic. Close it "
                                   "in other programs, and let recordings and backups finish."));
    check(status);
}

void Database::rekey(const Secret& key)
{
    useKey("rekey", key);
}

void Database::checkIntegrity(const Progress& progress)
{
    // SQLite walks all pages in one step that cannot be interrupted, so it is followed, and stopped, through its reads.
    struct MonitoredIo : sqlite3_io_methods {
        const sqlite3_io_methods* real;
        const Progress* progress;
        double fileBytes;
        mutable double bytesRead;
    };
    sqlite3_file* file = nullptr;
    check(sqlite3_file_control(m_handle.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)));
    MonitoredIo watch{*file->pMethods, file->pMethods, &progress, static_cast<double>(QFileInfo(m_path).size())};
    watch.xRead = [](sqlite3_file* from, void* bytes, int size, sqlite3_int64 offset) {
        const auto& own = static_cast<const MonitoredIo&>(*from->pMethods);
        if (own.progress->stop.stop_requested()) {
            std::memset(bytes, 0, size);
            return SQLITE_INTERRUPT;
        }
        // It reads everything about twice. Nothing may be thrown through SQLite.
        own.bytesRead += size;
        try {
            own.progress->report(std::min(own.bytesRead / own.fileBytes / 2, 1.0));
        } catch (const Error&) {
            // The next read stops it.
        }
        return own.real->xRead(from, bytes, size, offset);
    };
    file->pMethods = &watch;
    const auto unwatch = qScopeGuard([&] { file->pMethods = watch.real; });

    // A read that was stopped looks like damage.
    const auto listener = std::exchange(onDamage, {});
    const auto listenAgain = qScopeGuard([&] { onDamage = listener; });
    try {
        Rows finding = query("PRAGMA integrity_check(1)");
        check(finding.next() && finding.get<QString>("integrity_check") == u"ok" ? SQLITE_OK : SQLITE_CORRUPT);
    } catch (const Error& error) {
        progress.throwIfCancelled();
        if (listener && error.kind() == ErrorKind::Damaged)
            listener();
        throw;
    }
}

void Database::emptyLog()
{
    script("PRAGMA wal_checkpoint(TRUNCATE)");
}

} // namespace nico
