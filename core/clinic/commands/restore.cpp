#include "core/clinic/commands/restore.h"

#include "core/base/text/dates.h"
#include "core/store/rows/patient_rows.h"
#include "core/store/vault/backup_file.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/removals.h"

#include <QFileInfo>

namespace nico {

Restore::Restore(const QString& backup, const QString& folder, const Login& login, const QString& recoveryKey,
                 const Progress& progress)
    : m_folder(folder), m_made(unpackBackupFile(backup, m_folder, progress.part(0, 0.3))),
      m_clinic(Clinic::openRestored(m_folder, login, recoveryKey)), m_backup(backup)
{
    m_clinic->requireAdministrator();
    m_problems = m_clinic->check(progress.part(0.3, 0.9));
    const QSet<QByteArray> tokens = publishedRemovals(*m_clinic, QFileInfo(backup).absolutePath());
    for (const PatientEntry& patient : tokens.isEmpty() ? std::vector<PatientEntry>() : searchPatients(*m_clinic)) {
        if (tokens.contains(patientToken(*m_clinic, patient.id))) {
            m_erased.push_back(patient);
            continue;
        }
        for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>())
            if (tokens.contains(consentToken(*m_clinic, patient.id, kind)) &&
                loadPatient(*m_clinic, patient.id).*consentField(kind))
                m_withdrawn.emplace_back(patient, kind);
    }
    for (const User& user : usersOf(*m_clinic))
        if (!user.removed && tokens.contains(userToken(*m_clinic, user)))
            m_removed.push_back(user);
    if (std::ranges::count(m_removed, m_clinic->userId(), &User::id) > 0)
        fail(ErrorKind::Denied, tr("This user has been removed from the clinic since the backup was made."));
}

QString Restore::describe() const
{
    QStringList lines{tr("The backup is of %1.").arg(formatMoment(m_made))}, patients, users, withdrawn;
    for (const auto& [patient, kind] : m_withdrawn)
        withdrawn << patient.code;
    withdrawn.removeDuplicates();
    for (const PatientEntry& patient : m_erased)
        patients << patient.code;
    for (const User& user : m_removed)
        users << user.name;
    if (!patients.isEmpty())
        lines << tr("It would bring back patients who have been erased since, with the IDs: %1.")
                     .arg(patients.join(u", "));
    if (!users.isEmpty())
        lines << tr("It would bring back users who have been removed since: %1.").arg(users.join(u", "));
    if (!withdrawn.isEmpty())
        lines << tr("It would bring back consent that has been withdrawn since, of the IDs: %1.")
                     .arg(withdrawn.join(u", "));
    if (!bringsAnyoneBack())
        lines << tr(
            "No later erasure or removed user is on record beside it. If there was one, repeat it after restoring.");
    return (lines + m_problems).join(u'\n');
}

std::unique_ptr<Clinic> Restore::finish(bool bringBack)
{
    m_clinic->audit("clinic.restore");
    listLaterBackups(*m_clinic, QFileInfo(m_backup).absolutePath());
    if (!bringBack) {
        for (const auto& [entry, kind] : m_withdrawn) {
            Patient patient = loadPatient(*m_clinic, entry.id);
            patient.*consentField(kind) = false;
            savePatient(*m_clinic, patient);
        }
        for (const PatientEntry& patient : m_erased)
            erasePatient(*m_clinic, patient.id);
        for (const User& user : m_removed)
            removeUser(*m_clinic, user);
    }
    m_folder.keep();
    return std::move(m_clinic);
}

} // namespace nico
