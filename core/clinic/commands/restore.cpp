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
    clinic.require(Right::Administration);
    repeatMissedChanges(clinic);
    clinic.command(Right::Administration, [&](Store& store) {
        if (!isRestoredCopy(store))
            fail(ErrorKind::BadInput, tr("This is the clinic in use already."));
        const QString question = tr("Make this copy the clinic in use? It takes over the daily backups and the first "
                                    "screen's login. Nobody should work in the clinic's old folder any more.");
        clinic.confirm({{.question = (QStringList(question) + findMissedChanges(clinic).doubts).join(u'\n'),
                         .goOn = tr("Put to use"),
                         .restatesRequest = true}});
        markAsInUse(store);
    });
}

} // namespace nico
