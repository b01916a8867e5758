#include "core/clinic/commands/restore.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/users.h"
#include "core/clinic/views/administration.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/users.h"
#include "core/store/vault/backup_file.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/login.h"
#include "core/store/vault/removals.h"

#include <QFileInfo>

namespace nico {

Restore::Restore(const QString& backup, const QString& folder, const Login& login, const QString& recoveryKey,
                 const Progress& progress)
    : m_folder(std::make_shared<NewFolder>(folder)), m_made(unpackBackupFile(backup, *m_folder, progress.part(0, 0.3))),
      m_clinic(std::make_unique<Clinic>(recoveryKey.trimmed().isEmpty() ? openStore(*m_folder, login)
                                                                        : recoverStore(*m_folder, recoveryKey, login))),
      m_backup(backup)
{
    const User user = m_clinic->view(selectOwnUser);
    user.requireAdministrator();
    m_problems = checkClinic(*m_clinic, progress.part(0.3, 0.9));
    m_clinic->view([this](Store& store) { findRemovals(store); });
    if (std::ranges::count(m_removed, user.id, &User::id) > 0)
        fail(ErrorKind::Denied, tr("This user has been removed from the clinic since the backup was made."));
}

void Restore::findRemovals(Store& store)
{
    const QSet<QByteArray> tokens = publishedRemovals(store, QFileInfo(m_backup).absolutePath());
    if (tokens.isEmpty())
        return;
    for (const PatientEntry& patient : selectPatients(store)) {
        if (tokens.contains(patientToken(store, patient.id))) {
            m_erased.push_back(patient);
            continue;
        }
        for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>())
            if (tokens.contains(consentToken(store, patient.id, kind)) &&
                readRecord(store, patient.id, {}).patient.*consentField(kind))
                m_withdrawn.emplace_back(patient, kind);
    }
    for (const User& user : selectUsers(store))
        if (!user.removed && tokens.contains(userToken(store, user)))
            m_removed.push_back(user);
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
    // The user has agreed to what `describe` says.
    m_clinic->ask = agreeToAll;
    m_clinic->command(Right::Administration, [&](Store& store) {
        store.audit(AuditAction::Restore);
        listLaterBackups(store, QFileInfo(m_backup).absolutePath());
        if (bringBack)
            return;
        for (const auto& [entry, kind] : m_withdrawn) {
            Patient patient = readRecord(store, entry.id, {}).patient;
            patient.*consentField(kind) = false;
            putPatient(store, patient);
        }
        for (const PatientEntry& patient : m_erased)
            eraseRecord(store, patient.id);
    });
    for (const User& user : bringBack ? std::vector<User>() : m_removed)
        removeUser(*m_clinic, user);
    m_clinic->ask = nullptr;
    m_folder->keep();
    return std::move(m_clinic);
}

} // namespace nico
