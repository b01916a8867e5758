#include "core/clinic/commands/backups.h"

#include "core/base/system/files.h"
#include "core/store/rows/settings.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/ledger.h"

namespace nico {
namespace {

void makeBackup(Clinic& clinic, const QString& path, bool isDaily, const Progress& progress)
{
    const Id listed = clinic.command(Right::AnyUser, [&](Store& store) {
        store.audit(AuditAction::BackUp);
        return listBackup(store, path, isDaily);
    });
    writeListedBackup(clinic.store(), listed, path, progress);
}

} // namespace

void backUp(Clinic& clinic, const QString& path, const Progress& progress)
{
    makeBackup(clinic, path, false, progress);
}

QString backUpDaily(Clinic& clinic, const Progress& progress)
{
    Store& store = clinic.store();
    // A chosen folder that is missing is a drive that is not there, and must not be made in its place.
    makePrivateFolder(store.files().backups());
    const QString folder = clinic.view(selectClinicInfo).dailyBackupFolder;
    QString path = dailyBackupPath(store, folder);
    makeBackup(clinic, path, true, progress);
    rotateDailyBackups(store, folder);
    return path;
}

void updateLedgers(Clinic& clinic)
{
    publishLedger(clinic.store());
}

} // namespace nico
