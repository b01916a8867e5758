#pragma once

#include "core/base/progress.h"
#include "core/clinic/commands/missed_changes.h"

namespace nico {

class NewFolder;

/// A backup that has been unpacked into a new or empty folder, opened and checked. Unless it is finished, the folder
/// is left as it was.
class Restore {
public:
    /// The login is an administrator's: today's where the clinic's ledger is found, and else that of the backup's day.
    /// With the recovery key, its password is a new one.
    Restore(const QString& backup, const QString& folder, const Login& login, const QString& recoveryKey = {},
            const Progress& progress = {});

    /// When the backup was made, what has been taken away since, and what cannot be known.
    [[nodiscard]] QString describe() const;
    [[nodiscard]] bool bringsAnyoneBack() const { return m_missed.bringsAnyoneBack(); }

    /// Repeats the erasures, merges, removals and withdrawals, unless they are to be undone. The result is a restored
    /// copy.
    std::unique_ptr<Clinic> finish(bool bringBack);

private:
    std::shared_ptr<NewFolder> m_folder;
    std::unique_ptr<Clinic> m_clinic;
    /// Empty unless the recovery key opened it.
    QString m_newPassword;
    /// What was wrong with the clinic already. It is said, and does not stop the only copy from being restored.
    QStringList m_problems;
    MissedChanges m_missed;
};

/// Makes a restored copy the clinic in use. It then writes the daily backups, and what is erased in it counts for all
/// of the clinic's backups.
void putToUse(Clinic& clinic);

} // namespace nico
