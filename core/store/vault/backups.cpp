#include "core/store/vault/backups.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/store/vault/backup_file.h"
#include "core/store/vault/ledger.h"
#include "core/store/vault/restored_copy.h"

#include <QDir>
#include <QScopeGuard>

namespace nico {
namespace {

/// Tells this clinic's daily backups from others in the same folder, with no password.
QString dailyPrefix(const ClinicFolder& folder)
{
    return u"daily-%1-"_s.arg(QString::fromLatin1(hashOf(folder.path.toUtf8()).toHex().left(6)));
}

std::vector<Backup> selectBackups(Store& store, const QByteArray& condition, const QVariantList& parameters = {})
{
    std::vector<Backup> backups;
    for (Rows rows = store.database().query("SELECT * FROM backups " + condition + " ORDER BY id DESC", parameters);
         rows.next();)
        backups.push_back({.id = rows.get<Id>("id"),
                           .made = rows.moment("made"),
                           .path = rows.get<QString>("path"),
                           .clinicFolder = rows.get<QString>("clinic_folder"),
                           .isDaily = rows.get<bool>("daily")});
    return backups;
}

void unlistBackups(Store& store, const QByteArray& condition, Id backup)
{
    store.transact([&] { store.database().run("DELETE FROM backups WHERE " + condition, {backup}); });
}

} // namespace

Id listBackup(Store& store, const QString& path, bool isDaily, const QDateTime& made)
{
    const Id lastAudit = store.database().integer("SELECT max(id) FROM audit");
    return store.database().insert("backups", ColumnValues()
                                                  .set("made", made)
                                                  .set("path", QFileInfo(path).absoluteFilePath())
                                                  .set("clinic_folder", store.files().path)
                                                  .set("daily", isDaily)
                                                  .set("last_audit", lastAudit));
}

void writeListedBackup(Store& store, Id listed, const QString& path, const Progress& progress)
{
    try {
        writeBackupFile(store, path, progress);
    } catch (const Error&) {
        unlistBackups(store, "id = ?", listed);
        throw;
    }
    store.transact([&] {
        unlistBackups(store, "id < ?1 AND path = (SELECT path FROM backups WHERE id = ?1)", listed);
        store.afterCommit([&] { publishLedger(store); });
    });
}

QString dailyBackupPath(Store& store, const QString& folder)
{
    // After a restore, today's name may belong to a backup that holds more than the clinic does.
    return u"%1/%2%3-%4.%5"_s.arg(folder, dailyPrefix(store.files()), today().toString(Qt::ISODate),
                                  QString::fromLatin1(randomBytes(3).toHex()), backupSuffix);
}

void rotateDailyBackups(Store& store, const QString& folder)
{
    writeFile(store.files().backupPointer(), folder.toUtf8());
    auto present = backupsInCare(store);
    std::erase_if(present, [&](const Backup& backup) {
        return !backup.isDaily || backup.clinicFolder != store.files().path || !QFile::exists(backup.path);
    });
    for (size_t old = dailyBackupsKept; old < present.size(); ++old)
        if (QFile::remove(present[old].path))
            unlistBackups(store, "id = ?", present[old].id);
}

std::vector<Backup> backupsOf(Store& store)
{
    return selectBackups(store, {});
}

std::vector<Backup> backupsInCare(Store& store)
{
    return isRestoredCopy(store)
               ? selectBackups(store, "WHERE last_audit > (SELECT max(id) FROM audit WHERE patient = 0 AND action = ?)",
                               {auditNameOf(AuditAction::Restore)})
               : backupsOf(store);
}

std::set<QString> backupFolders(Store& store)
{
    std::set<QString> folders;
    for (const Backup& backup : backupsOf(store))
        folders.insert({QFileInfo(backup.path).path(), backup.clinicFolder});
    return folders;
}

void listLaterBackups(Store& store, const QString& restored, const QDateTime& restoredMade)
{
    if (std::ranges::count(backupsOf(store), QFileInfo(restored).absoluteFilePath(), &Backup::path) == 0)
        listBackup(store, restored, false, restoredMade);
    const auto listed = backupsOf(store);
    for (const QString& place : backupFolders(store)) {
        for (const QFileInfo& file : QDir(place).entryInfoList({u"*."_s + backupSuffix}, QDir::Files)) {
            if (std::ranges::count(listed, file.absoluteFilePath(), &Backup::path) > 0)
                continue;
            if (const QDateTime made = whenBackedUp(store, file.filePath()); made.isValid())
                listBackup(store, file.filePath(), false, made);
        }
    }
}

std::vector<Backup> backupsHolding(Store& store, Id patient)
{
    return selectBackups(store,
                         "WHERE last_audit >= (SELECT min(id) FROM audit WHERE patient IN (SELECT ?1 UNION SELECT "
                         "removed FROM merges WHERE kept = ?1))",
                         {patient});
}

QString newestBackupOf(const ClinicFolder& folder)
{
    QFileInfoList files = QDir(folder.backups()).entryInfoList({u"*."_s + backupSuffix}, QDir::Files);
    if (QFile::exists(folder.backupPointer()))
        files += QDir(QString::fromUtf8(readFile(folder.backupPointer())))
                     .entryInfoList({dailyPrefix(folder) + u"*."_s + backupSuffix}, QDir::Files);
    std::ranges::sort(files, std::greater(),
                      [](const QFileInfo& file) { return file.lastModified().toMSecsSinceEpoch(); });
    const auto whole =
        std::ranges::find_if(files, [](const QFileInfo& file) { return isWholeBackupFile(file.filePath()); });
    return whole == files.end() ? QString() : whole->filePath();
}

std::function<void()> copyBeforeMigration(Store& store, int format)
{
    const ClinicFolder& from = store.files();
    NewFolder to(u"%1/format-%2-%3-%4"_s.arg(from.backups(), QString::number(format), now().toString(u"yyyyMMdd"),
                                             QString::fromLatin1(randomBytes(3).toHex())));
    if (QFile::exists(from.auditHead()))
        writeFile(to.auditHead(), readFile(from.auditHead()));
    writeFile(to.keys(), readFile(from.keys()));
    store.database().copyTo(to.database(), store.key().secret);
    to.keep();
    return [&store, path = to.path] { listBackup(store, path, false); };
}

QDateTime whenCopiedBeforeMigration(const ClinicFolder& folder)
{
    const QFileInfo place(folder.path);
    const bool isAmongBackups = ClinicFolder(QFileInfo(place.path()).path()).backups() == place.path();
    return isAmongBackups && place.fileName().startsWith(u"format-")
               ? QDate::fromString(place.fileName().section(u'-', 2, 2), u"yyyyMMdd").startOfDay()
               : QDateTime();
}

} // namespace nico
