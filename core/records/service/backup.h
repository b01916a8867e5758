#pragma once

#include "core/records/id.h"

#include <QDateTime>
#include <vector>

namespace nico {

struct Backup {
    Id id = 0;
    QDateTime made;
    QString path;
    /// Where the clinic was at the time.
    QString clinicFolder;
    bool isDaily = false;
};

inline constexpr int dailyBackupsKept = 14;
inline const QString backupSuffix = QStringLiteral("nicobak");

/// What erasing a patient did, and did not reach.
struct Erasure {
    int modelsDeleted = 0;
    /// Those that still hold the patient.
    std::vector<Backup> backups;
};

} // namespace nico
