#include "core/clinic/folder.h"

#include "core/store/vault/backup_file.h"
#include "core/store/vault/backups.h"

#include <QDir>

namespace nico {

bool holdsClinic(const QString& folder)
{
    return ClinicFolder(folder).holdsClinic();
}

void requireClinic(const QString& folder)
{
    ClinicFolder(folder).requireClinic();
}

void refuseClinicsOwnFile(const QString& path)
{
    if (ClinicFolder::isOwnFile(path))
        fail(ErrorKind::BadInput,
             tr("%1 is one of a clinic's own files, and is left alone.").arg(QDir::toNativeSeparators(path)));
}

bool isBackup(const QString& path)
{
    return beginsAsBackupFile(path);
}

DamageAdvice adviceOnDamage(const QString& folder)
{
    const QString backup = newestBackupOf(ClinicFolder(folder));
    if (backup.isEmpty())
        return {.text = tr("Nothing in the folder has been changed. No whole backup was found for it; if you have one "
                           "elsewhere, restore it into a new folder.")};
    return {.backup = backup,
            .text = tr("Nothing in the folder has been changed. The newest whole backup is of %1, and can be restored "
                       "into a new folder.")
                        .arg(formatMoment(QFileInfo(backup).lastModified()))};
}

} // namespace nico
