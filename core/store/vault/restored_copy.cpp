#include "core/store/vault/restored_copy.h"

#include "core/store/rows/settings.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/ledger.h"

#include <QRandomGenerator>

namespace nico {

void markAsRestored(Store& store, const QString& backup, const QDateTime& made)
{
    listLaterBackups(store, backup, made);
    // Two restores of one backup in one second must not get the same link, which names them.
    store.audit(AuditAction::Restore, 0, QRandomGenerator::system()->generate());
    putSetting(store, Setting::RestoredFrom, made.toString(Qt::ISODate));
}

void markAsInUse(Store& store)
{
    putSetting(store, Setting::RestoredFrom, {});
    putSetting(store, Setting::InUseSince, QString::number(nextStamp(store)));
    publishWithCommit(store);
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
        names << hashOf(rows.get<QByteArray>("link")).left(8);
    return names;
}

qint64 heedsLedgerUntil(Store& store)
{
    return isRestoredCopy(store) ? anyStamp : selectSetting(store, Setting::InUseSince).toLongLong();
}

} // namespace nico
