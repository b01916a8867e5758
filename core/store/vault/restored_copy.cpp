#include "core/store/vault/restored_copy.h"

#include "core/store/rows/settings.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/ledger.h"

#include "core/store/vault/stored_keys.h"
#include <QRandomGenerator>

namespace nico {
namespace {

/// Those of this clinic's that are not a mere copy's, by when their writers were put to use.
std::vector<LedgerFile> ledgersInUse(Store& store)
{
    std::vector<LedgerFile> files = findLedgers(storedKeys(store), ledgerFolders(store)).files;
    std::erase_if(files, [](const LedgerFile& file) { return !file.copy.isEmpty(); });
    std::ranges::sort(files, {}, &LedgerFile::inUseSince);
    return files;
}

} // namespace

void markAsRestored(Store& store, const QString& backup, const QDateTime& made)
{
    listLaterBackups(store, backup, made);
    // Two restores of one backup in one second must not get the same link, which names them.
    store.audit(AuditAction::Restore, 0, QRandomGenerator::system()->generate());
    putSetting(store, Setting::RestoredFrom, made.toString(Qt::ISODate));
    putSetting(store, Setting::ReplacedOn, {});
}

void markAsInUse(Store& store)
{
    // A copy takes over from the others. A clinic that comes back into use gives them up, with all that was done there.
    const std::vector<LedgerFile> others = ledgersInUse(store);
    QByteArrayList disowned =
        others.empty() || others.back().inUseSince < inUseSinceOf(store) ? disownedBy(store) : others.back().disowned;
    for (const LedgerFile& other : others)
        if (!isRestoredCopy(store) && other.inUseSince > inUseSinceOf(store))
            disowned << other.lineage;
    disowned.removeAll(lastRestoreOf(store));
    putSetting(store, Setting::Disowned, QString::fromLatin1(disowned.join(' ')));
    putSetting(store, Setting::ReplacedOn, {});
    putSetting(store, Setting::RestoredFrom, {});
    putSetting(store, Setting::InUseSince,
               QString::number(std::max(nextStamp(store), others.empty() ? 0 : others.back().inUseSince + 1)));
    publishWithCommit(store);
}

void noteReplacement(Store& store)
{
    const std::vector<LedgerFile> others = isRestoredCopy(store) ? std::vector<LedgerFile>() : ledgersInUse(store);
    if (others.empty() || others.back().inUseSince <= inUseSinceOf(store))
        return;
    const QString when = QDateTime::fromMSecsSinceEpoch(others.back().inUseSince).toString(Qt::ISODate);
    if (selectSetting(store, Setting::ReplacedOn).isEmpty())
        store.transact([&] { putSetting(store, Setting::ReplacedOn, when); });
}

qint64 inUseSinceOf(Store& store)
{
    return selectSetting(store, Setting::InUseSince).toLongLong();
}

QByteArrayList disownedBy(Store& store)
{
    return selectSetting(store, Setting::Disowned).toLatin1().split(' ');
}

QByteArray lastRestoreOf(Store& store)
{
    const QByteArrayList restores = restoresOf(store);
    return restores.isEmpty() ? QByteArray() : restores.last();
}

bool isRestoredCopy(Store& store)
{
    return !selectSetting(store, Setting::RestoredFrom).isEmpty();
}

QByteArrayList restoresOf(Store& store)
{
    QByteArrayList names;
    for (Rows rows = store.database().query("SELECT link FROM audit WHERE patient = 0 AND action = ? ORDER BY id",
                                            {auditNameOf(AuditAction::Restore)});
         rows.next();)
        names << hashOf(rows.get<QByteArray>("link")).left(8).toHex();
    return names;
}

qint64 heedsLedgerUntil(Store& store)
{
    return isRestoredCopy(store) ? anyStamp : inUseSinceOf(store);
}

} // namespace nico
