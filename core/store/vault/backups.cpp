#include "core/store/vault/backups.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/store/vault/backup_file.h"
#include "core/store/vault/removals.h"

#include <QDir>
#include <QScopeGuard>

namespace nico {
namespace {

/// Names the folder of the daily backups, for when the database can no longer say.
QString pointerFile(const ClinicFolder& folder)
{
    return folder.path + u"/backup-folder.txt"_s;
}

/// Tells this clinic's daily backups from others in the same folder, with no password.
QString dailyPrefix(const ClinicFolder& folder)
{
    return u"daily-%1-"_s.arg(QString::fromLatin1(hashOf(folder.path.toUtf8()).toHex().left(6)));
}

Id listBackup(Clinic& clinic, const QString& path, bool isDaily, const QDateTime& made = now())
{
    return clinic.database().insert("INSERT INTO backups VALUES (NULL, ?, ?, ?, ?, ?, (SELECT max(id) FROM audit))",
                                    {made, QFileInfo(path).absoluteFilePath(), clinic.folder(), isDaily});
}

std::vector<Backup> selectBackups(Clinic& clinic, const QByteArray& condition, const QVariantList& parameters = {})
{
    std::vector<Backup> backups;
    for (Rows rows =
             clinic.database().query("SELECT id, made_at, made_offset, path, clinic_folder, daily FROM backups " +
                                         condition + " ORDER BY id DESC",
                                     parameters);
         rows.next();)
        backups.push_back({rows.integer(), rows.moment(), rows.text(), rows.text(), rows.flag()});
    return backups;
}

void writeAndList(Clinic& clinic, const QString& path, bool isDaily, const Progress& progress)
{
    // Listed first, so that the backup knows where it lies, and no crash leaves one that is not listed.
    Id listed = 0;
    clinic.transact([&] {
        clinic.audit("clinic.backup");
        listed = listBackup(clinic, path, isDaily);
    });
    try {
        writeBackupFile(clinic, path, progress);
    } catch (const Error&) {
        clinic.database().run("DELETE FROM backups WHERE id = ?", {listed});
        throw;
    }
    clinic.database().run("DELETE FROM backups WHERE id < ?1 AND path = (SELECT path FROM backups WHERE id = ?1)",
                          {listed});
    publishRemovals(clinic);
}

} // namespace

void backUp(Clinic& clinic, const QString& path, const Progress& progress)
{
    writeAndList(clinic, path, false, progress);
}

QString dailyBackupFolder(Clinic& clinic)
{
    const QString chosen = clinic.setting("backup_folder");
    return chosen.isEmpty() ? clinic.files().backups() : chosen;
}

void setDailyBackupFolder(Clinic& clinic, const QString& folder)
{
    clinic.requireAdministrator();
    if (!QFileInfo(folder).isDir())
        fail(ErrorKind::BadInput, tr("There is no folder %1.").arg(QDir::toNativeSeparators(folder)));
    clinic.setSetting("backup_folder", QDir(folder).absolutePath());
}

bool isDailyBackupDue(Clinic& clinic)
{
    const auto daily = selectBackups(clinic, "WHERE daily");
    return daily.empty() || daily.front().made.date() != today() || !QFile::exists(daily.front().path) ||
           QFileInfo(daily.front().path).path() != dailyBackupFolder(clinic);
}

QString backUpDaily(Clinic& clinic, const Progress& progress)
{
    // A chosen folder that is missing is a drive that is not there, and must not be made in its place.
    makePrivateFolder(clinic.files().backups());
    const QString folder = dailyBackupFolder(clinic);
    // After a restore, today's name may belong to a backup that holds more than the clinic does.
    QString path = u"%1/%2%3-%4.%5"_s.arg(folder, dailyPrefix(clinic.files()), today().toString(Qt::ISODate),
                                          QString::fromLatin1(randomBytes(3).toHex()), backupSuffix);
    writeAndList(clinic, path, true, progress);
    writeFile(pointerFile(clinic.files()), folder.toUtf8());
    int kept = 0;
    for (const Backup& backup : selectBackups(clinic, "WHERE daily AND clinic_folder = ?", {clinic.folder()}))
        if (QFile::exists(backup.path) && ++kept > dailyBackupsKept && QFile::remove(backup.path))
            clinic.database().run("DELETE FROM backups WHERE id = ?", {backup.id});
    return path;
}

std::vector<Backup> backupsOf(Clinic& clinic)
{
    return selectBackups(clinic, {});
}

std::set<QString> backupFolders(Clinic& clinic)
{
    std::set<QString> folders;
    for (const Backup& backup : backupsOf(clinic))
        folders.insert({QFileInfo(backup.path).path(), backup.clinicFolder});
    return folders;
}

void listLaterBackups(Clinic& clinic, const QString& folder)
{
    auto folders = backupFolders(clinic);
    folders.insert(folder);
    const auto listed = backupsOf(clinic);
    for (const QString& place : folders) {
        for (const QFileInfo& file : QDir(place).entryInfoList({u"*."_s + backupSuffix}, QDir::Files)) {
            if (std::ranges::count(listed, file.absoluteFilePath(), &Backup::path) > 0)
                continue;
            if (const QDateTime made = whenBackedUp(clinic, file.filePath()); made.isValid())
                listBackup(clinic, file.filePath(), false, made);
        }
    }
}

std::vector<Backup> backupsHolding(Clinic& clinic, Id patient)
{
    return selectBackups(clinic,
                         "WHERE last_audit >= (SELECT min(id) FROM audit WHERE patient IN (SELECT ?1 UNION SELECT "
                         "removed FROM merges WHERE kept = ?1))",
                         {patient});
}

QString newestBackupOf(const ClinicFolder& folder)
{
    QFileInfoList files = QDir(folder.backups()).entryInfoList({u"*."_s + backupSuffix}, QDir::Files);
    if (QFile::exists(pointerFile(folder)))
        files += QDir(QString::fromUtf8(readFile(pointerFile(folder))))
                     .entryInfoList({dailyPrefix(folder) + u"*."_s + backupSuffix}, QDir::Files);
    std::ranges::sort(files, std::greater(),
                      [](const QFileInfo& file) { return file.lastModified().toMSecsSinceEpoch(); });
    const auto whole =
        std::ranges::find_if(files, [](const QFileInfo& file) { return isWholeBackupFile(file.filePath()); });
    return whole == files.end() ? QString() : whole->filePath();
}

QString adviceOnDamage(const QString& backup)
{
    if (backup.isEmpty())
        return tr("Nothing in the folder has been changed. No whole backup was found for it; if you have one "
                  "elsewhere, restore it into a new folder.");
    return tr("Nothing in the folder has been changed. The newest whole backup is of %1, and can be restored into a "
              "new folder.")
        .arg(formatMoment(QFileInfo(backup).lastModified()));
}

std::function<void()> copyBeforeMigration(Clinic& clinic, int format)
{
    const ClinicFolder& from = clinic.files();
    NewFolder to(u"%1/format-%2-%3-%4"_s.arg(from.backups(), QString::number(format), now().toString(u"yyyyMMdd"),
                                             QString::fromLatin1(randomBytes(3).toHex())));
    if (QFile::exists(from.auditHead()))
        writeFile(to.auditHead(), readFile(from.auditHead()));
    writeFile(to.keys(), readFile(from.keys()));
    clinic.database().copyTo(to.database(), clinic.key().secret);
    to.keep();
    return [&clinic, path = to.path] { listBackup(clinic, path, false); };
}

} // namespace nico
