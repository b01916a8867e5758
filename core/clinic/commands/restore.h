#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/records/patients/contact.h"
#include "core/records/patients/duplicates.h"

namespace nico {

class NewFolder;

/// A backup that has been unpacked into a new or empty folder, opened and checked. Unless it is finished, the folder
/// is left as it was.
class Restore {
public:
    /// The login is an administrator's, as it was when the backup was made. With the recovery key, its password is
    /// a new one.
    Restore(const QString& backup, const QString& folder, const Login& login, const QString& recoveryKey = {},
            const Progress& progress = {});

    /// When the backup was made, and whom it holds who has been erased or removed, or has withdrawn consent, since.
    [[nodiscard]] QString describe() const;
    [[nodiscard]] bool bringsAnyoneBack() const
    {
        return !m_erased.empty() || !m_removed.empty() || !m_withdrawn.empty();
    }

    /// Repeats the erasures, removals and withdrawals, unless they are to be undone.
    std::unique_ptr<Clinic> finish(bool bringBack);

private:
    void findRemovals(Store& store);

    std::shared_ptr<NewFolder> m_folder;
    QDateTime m_made;
    std::unique_ptr<Clinic> m_clinic;
    /// What was wrong with the clinic already. It is said, and does not stop the only copy from being restored.
    QStringList m_problems;
    std::vector<PatientEntry> m_erased;
    std::vector<User> m_removed;
    std::vector<std::pair<PatientEntry, ConsentChange::Kind>> m_withdrawn;
    QString m_backup;
};

} // namespace nico
