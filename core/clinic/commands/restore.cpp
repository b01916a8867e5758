#include "core/clinic/commands/restore.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/views/administration.h"
#include "core/store/vault/access.h"
#include "core/store/vault/login.h"
#include "core/store/vault/restored_copy.h"

namespace nico {

Restore::Restore(const QString& backup, const QString& folder, const Login& login, const QString& recoveryKey,
                 const Progress& progress)
    : m_folder(std::make_shared<NewFolder>(folder))
{
    const auto key = recoveryKey.trimmed().isEmpty() ? std::nullopt : std::optional(recoveryKey);
    if (key)
        m_newPassword = checkedLogin(login).password;
    m_clinic = std::make_unique<Clinic>(openBackup(backup, *m_folder, login, key, progress.part(0, 0.3)));
    finishUpgrade(m_clinic->store());
    m_problems = checkClinic(*m_clinic, progress.part(0.3, 0.9));
    m_missed = findMissedChanges(*m_clinic);
}

QString Restore::describe() const
{
    const QString made = tr("The backup is of %1.").arg(formatMoment(viewClinic(*m_clinic).restoredFrom));
    return (QStringList(made) + m_missed.describe() + m_problems).join(u'\n');
}

std::unique_ptr<Clinic> Restore::finish(bool bringBack)
{
    repeatMissedChanges(*m_clinic, bringBack);
    if (!m_newPassword.isEmpty())
        m_clinic->command(Right::Administration, [&](Store& store) { recoverAccess(store, m_newPassword); });
    finishKeyChange(m_clinic->store());
    m_folder->keep();
    return std::move(m_clinic);
}

void putToUse(Clinic& clinic)
{
    const ClinicInfo info = viewClinic(clinic);
    info.user.requireAdministrator();
    if (info.isInUse())
        fail(ErrorKind::BadInput, tr("This is the clinic in use already."));
    repeatMissedChanges(clinic);
    clinic.command(Right::AnyUser, [&](Store& store) {
        const QStringList asCopy =
            QStringList(tr("Make this copy the clinic in use? It takes over the daily backups and the first screen's "
                           "login, and the clinic's old folder takes no more changes.")) +
            findMissedChanges(clinic).doubts;
        const QString again =
            tr("Take this clinic back into use, as after a drill? The copy that replaced it is given up, with all "
               "that was entered, erased or changed there.");
        clinic.confirm({{.question = isRestoredCopy(store) ? asCopy.join(u'\n') : again,
                         .goOn = tr("Put to use"),
                         .restatesRequest = isRestoredCopy(store)}});
        markAsInUse(store);
    });
}

} // namespace nico
