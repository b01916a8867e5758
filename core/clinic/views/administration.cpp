#include "core/clinic/views/administration.h"

#include "core/base/sequence.h"
#include "core/clinic/folder.h"
#include "core/store/audit/audit_trail.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/access.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/stored_keys.h"

#include <QDir>
#include <QStorageInfo>

namespace nico {

ClinicInfo viewClinic(Clinic& clinic)
{
    return clinic.view(selectClinicInfo);
}

std::vector<User> viewUsers(Clinic& clinic)
{
    return clinic.view(selectUsers);
}

bool isOwnPassword(Clinic& clinic, const QString& password)
{
    return clinic.view([&](Store& store) { return opensOwnKey(store, password); });
}

std::vector<AuditLine> viewAuditTrail(Clinic& clinic, const AuditFilter& filter)
{
    return clinic.view([&](Store& store) {
        selectOwnUser(store).requireAdministrator();
        return selectAuditTrail(store.database(), filter);
    });
}

BackupsView viewBackups(Clinic& clinic)
{
    return clinic.view([&](Store& store) {
        BackupsView view{.backups = backupsOf(store), .dailyFolder = selectClinicInfo(store).dailyBackupFolder};
        const auto latest = std::ranges::find_if(view.backups, &Backup::isDaily);
        view.isDailyDue = latest == view.backups.end() || latest->made.date() != today() ||
                          !QFile::exists(latest->path) || QFileInfo(latest->path).path() != view.dailyFolder;
        view.isOnSameDisk = view.dailyFolder == store.files().backups() ||
                            QStorageInfo(view.dailyFolder) == QStorageInfo(store.files().path);
        return view;
    });
}

ConsentCount viewResearchConsent(Clinic& clinic)
{
    return clinic.view([](Store& store) {
        return ConsentCount{.consenting = sizeOf(consentingPatients(store)), .patients = countPatients(store)};
    });
}

QStringList viewFindings(Clinic& clinic)
{
    return clinic.view([](Store& store) { return selectFindings(store.database(), store.files().auditHead()); });
}

QStringList checkClinic(Clinic& clinic, const Progress& progress)
{
    Store& store = clinic.store();
    Database& database = store.database();
    try {
        const Database::Interruptible cancellable(database, progress.stop);
        store.checkIntegrity(progress.part(0, 0.8));
        mendKeyFile(store);
        QStringList problems;
        if (database.query("PRAGMA foreign_key_check").next())
            problems << tr("Some rows refer to rows that are missing.");
        if (isKeyChangeDue(store))
            problems << tr("A change of the clinic's key was cut short. Close the clinic everywhere, and log in again "
                           "to finish it.");
        return problems + checkAuditChain(database) + viewFindings(clinic);
    } catch (const Error& error) {
        // A check that was cut short leaves the connection of no use.
        if (error.kind() == ErrorKind::Cancelled)
            database.connect(store.key().secret);
        if (error.kind() != ErrorKind::Damaged)
            throw;
        const DamageAdvice advice = adviceOnDamage(clinic.folder());
        return {messageOf(error), advice.text + u' ' + QDir::toNativeSeparators(advice.backup)};
    }
}

} // namespace nico
