#include "ui/reports/service/administration_content.h"

#include "core/base/text/dates.h"

#include <QDir>

namespace nico {

Grid userGrid(const std::vector<User>& users)
{
    Grid grid{{tr("User name"), tr("Role")}, {}, 2};
    for (const User& user : users)
        grid.rows.push_back({user.name, user.removed ? tr("Removed") : labelOf(user.role)});
    return grid;
}

Grid auditGrid(const std::vector<AuditLine>& lines)
{
    Grid grid{{tr("When"), tr("User"), tr("What"), tr("Patient's ID"), tr("Entry")}, {}, 4};
    for (const AuditLine& line : lines)
        grid.rows.push_back({formatMoment(line.logged), line.user, line.describe(),
                             line.isErased ? tr("Erased") : line.patient, QString::number(line.id)});
    return grid;
}

Grid backupGrid(const std::vector<Backup>& backups)
{
    Grid grid{{tr("When"), tr("Kind"), tr("Status"), tr("File")}, {}, 4};
    for (const Backup& backup : backups)
        grid.rows.push_back({formatMoment(backup.made), backup.isDaily ? tr("Daily") : tr("Single"),
                             QFileInfo::exists(backup.path) ? tr("In place") : tr("Moved or out of reach"),
                             QDir::toNativeSeparators(backup.path)});
    return grid;
}

Grid duplicateGrid(const std::vector<DuplicatePair>& pairs)
{
    Grid grid{{tr("One record"), tr("The other")}, {}, 2};
    for (const auto& [one, other] : pairs)
        grid.rows.push_back({one.describe(), other.describe()});
    return grid;
}

QString notInUseNotice(const ClinicInfo& clinic)
{
    if (clinic.replacedOn.isValid())
        return tr("A restored copy was put to use in this clinic's place on %1. This is not the clinic in use.")
            .arg(formatMoment(clinic.replacedOn));
    return tr("This is a copy, restored from the backup of %1. It is not the clinic in use.")
        .arg(formatMoment(clinic.restoredFrom));
}

QString describeErasure(const Erasure& erasure)
{
    const auto& [modelsDeleted, backups] = erasure;
    QStringList lines{tr("The patient has been erased.")};
    if (modelsDeleted > 0)
        lines << tr("Models that had learned from them, and have been deleted: %1. Train them again under Research.")
                     .arg(modelsDeleted);
    lines
        << (backups.empty()
                ? tr("No backup holds them.")
                : tr("These backups still hold them. Daily ones are deleted after %1 more; delete the others yourself.")
                      .arg(dailyBackupsKept));
    for (const Backup& backup : backups)
        lines << u"    "_s + QDir::toNativeSeparators(backup.path);
    lines << tr("Reports, exports, research copies and model files that have left the clinic are not changed.");
    return lines.join(u'\n');
}

} // namespace nico
