#include "core/store/vault/ledger_entries.h"

#include <nlohmann/json.hpp>

namespace nico {

Json LedgerEntry::json() const
{
    return content.isEmpty() ? Json{{"kind", "void"}} : Json::parse(content.toStdString());
}

LedgerEntry ledgerEntry(qint64 stamp, const Json& content)
{
    return {stamp, QByteArray::fromStdString(content.dump())};
}

LedgerEntries selectLedger(Store& store)
{
    LedgerEntries entries;
    for (Rows rows = store.database().query("SELECT * FROM ledger"); rows.next();)
        entries[rows.get<QByteArray>("subject")] = {rows.get<qint64>("stamp"), rows.get<QByteArray>("content")};
    return entries;
}

void putInLedger(Store& store, const LedgerEntries& entries)
{
    for (const auto& [subject, entry] : entries)
        store.database().run("INSERT OR REPLACE INTO ledger (subject, stamp, content) VALUES (?, ?, ?)",
                             {subject, entry.stamp, QString::fromUtf8(entry.content)});
}

void takeIntoLedger(Store& store, const LedgerEntries& entries, const std::function<void()>& repeat)
{
    const LedgerEntries before = selectLedger(store);
    repeat();
    store.database().run("DELETE FROM ledger");
    putInLedger(store, before);
    putInLedger(store, entries);
}

qint64 nextStamp(Store& store)
{
    return std::max(QDateTime::currentMSecsSinceEpoch(), store.database().integer("SELECT max(stamp) FROM ledger") + 1);
}

} // namespace nico
