#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/records/service/backup.h"

namespace nico {

ClinicInfo viewClinic(Clinic& clinic);

/// Removed ones included, oldest first.
std::vector<User> viewUsers(Clinic& clinic);

/// Whether it is the password of the user who has logged in.
bool isOwnPassword(Clinic& clinic, const QString& password);

/// For an administrator. Newest first.
std::vector<AuditLine> viewAuditTrail(Clinic& clinic, const AuditFilter& filter);

struct BackupsView {
    /// All that were made and not deleted by Nicoscope, newest first.
    std::vector<Backup> backups;
    QString dailyFolder;
    bool isDailyDue = false;
    /// The daily ones would be lost with the clinic.
    bool isOnSameDisk = false;
};

BackupsView viewBackups(Clinic& clinic);

struct ConsentCount {
    int consenting = 0;
    int patients = 0;
};

ConsentCount viewResearchConsent(Clinic& clinic);

/// What has happened to the key file and the audit trail's end since an administrator last accepted it.
QStringList viewFindings(Clinic& clinic);
/// Those, and what is wrong with the database and its audit trail; empty if nothing.
QStringList checkClinic(Clinic& clinic, const Progress& progress = {});

} // namespace nico
