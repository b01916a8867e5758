#pragma once

#include "core/base/progress.h"
#include "core/records/service/backup.h"
#include "core/store/store.h"

#include <set>

namespace nico {

// A backup is the whole clinic as one encrypted file.

/// It must be listed before it is written, so that it knows where it lies and no crash leaves one that is not listed.
Id listBackup(Store& store, const QString& path, bool isDaily, const QDateTime& made = now());
/// If that fails, it is taken off the list again.
void writeListedBackup(Store& store, Id listed, const QString& path, const Progress& progress);

/// A new name in that folder for today's daily backup.
QString dailyBackupPath(Store& store, const QString& folder);
/// Notes where they go, and deletes those before the newest `dailyBackupsKept`.
void rotateDailyBackups(Store& store, const QString& folder);

/// All that were made and not deleted by Nicoscope, newest first.
std::vector<Backup> backupsOf(Store& store);
/// The same, but of a restored copy only those that it has made itself. It may lie where the clinic did.
std::vector<Backup> backupsInCare(Store& store);
/// The folders that have held a backup or the clinic itself.
std::set<QString> backupFolders(Store& store);
/// A restored clinic does not know where its backup lies now, or those that were made later. This lists that one, and
/// those beside it or in the clinic's folders, as kept for good.
void listLaterBackups(Store& store, const QString& restored, const QDateTime& restoredMade);
/// Of those that are listed, the ones made since the patient, or a duplicate merged into them, was added.
std::vector<Backup> backupsHolding(Store& store, Id patient);

/// The newest whole backup of the clinic in this folder, found without a password; empty if there is none.
QString newestBackupOf(const ClinicFolder& folder);

/// Copies the clinic to a folder under `backups`. Returns what lists that copy once the format is the newest.
std::function<void()> copyBeforeMigration(Store& store, int format);
/// Invalid unless the folder is such a copy.
QDateTime whenCopiedBeforeMigration(const ClinicFolder& folder);

} // namespace nico
