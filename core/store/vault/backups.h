#pragma once

#include "core/base/progress.h"
#include "core/store/clinic.h"

#include <set>

namespace nico {

struct Backup {
    Id id = 0;
    QDateTime made;
    QString path;
    /// Where the clinic was at the time.
    QString clinicFolder;
    bool isDaily = false;
};

inline constexpr int dailyBackupsKept = 14;
inline const QString backupSuffix = QStringLiteral("nicobak");

/// The whole clinic as one encrypted file, which the passwords and the recovery key of today open.
void backUp(Clinic& clinic, const QString& path, const Progress& progress = {});

/// Where the daily backups go: by default into the clinic's own folder.
QString dailyBackupFolder(Clinic& clinic);
void setDailyBackupFolder(Clinic& clinic, const QString& folder);
bool isDailyBackupDue(Clinic& clinic);
/// Also deletes the daily ones before the newest `dailyBackupsKept`. Returns the file's path.
QString backUpDaily(Clinic& clinic, const Progress& progress = {});

/// All that were made and not deleted by Nicoscope, newest first.
std::vector<Backup> backupsOf(Clinic& clinic);
/// The folders that have held a backup or the clinic itself.
std::set<QString> backupFolders(Clinic& clinic);
/// A restored clinic does not know the backups that were made after its own. This finds those that lie in its folders
/// or in this one, and lists them as kept for good.
void listLaterBackups(Clinic& clinic, const QString& folder);
/// Of those that are listed, the ones made since the patient, or a duplicate merged into them, was added.
std::vector<Backup> backupsHolding(Clinic& clinic, Id patient);

/// The newest whole backup of the clinic in this folder, found without a password; empty if there is none.
QString newestBackupOf(const ClinicFolder& folder);

/// What to do about a damaged clinic whose newest backup is that one, or which has none.
QString adviceOnDamage(const QString& backup);

/// Copies the clinic to a folder under `backups`. Returns what lists that copy once the format is the newest.
std::function<void()> copyBeforeMigration(Clinic& clinic, int format);

} // namespace nico
