#include "core/store/vault/ledger.h"

#include "core/base/system/account_folder.h"
#include "core/base/system/files.h"
#include "core/store/rows/settings.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/login_states.h"
#include "core/store/vault/released_tokens.h"
#include "core/store/vault/restored_copy.h"
#include "core/store/vault/stored_keys.h"

namespace nico {
namespace {

QString shortHash(const QByteArray& bytes)
{
    return QString::fromLatin1(hashOf(bytes).toHex().left(8));
}

/// The salt is a clinic's for life, and each of its backups shows it.
QString ledgerName(const KeyFile& keys, const QString& writer)
{
    return u"nicoscope-%1-%2.ledger"_s.arg(shortHash(keys.nameSalt), writer);
}

QByteArray copyNameOf(Store& store)
{
    return isRestoredCopy(store) ? lastRestoreOf(store) : QByteArray();
}

/// Its files outside its own folder, in the places that can be reached now.
QStringList pathsElsewhere(Store& store)
{
    // Nothing may be left of a restore that is called off.
    const auto backups = store.files().holdsClinic() ? backupsInCare(store) : std::vector<Backup>();
    const QString name = ledgerName(storedKeys(store), shortHash(lastRestoreOf(store) + store.files().path.toUtf8()));
    QStringList paths;
    // The window's demo is thrown away with all its backups.
    if (!backups.empty() && selectSetting(store, Setting::ShowsDemoPassword).isEmpty())
        paths << QDir(accountFolder()).filePath(name);
    for (const Backup& backup : backups) {
        const QDir folder = QFileInfo(backup.path).dir();
        if (QFileInfo(folder.path()).isWritable() && (QFile::exists(backup.path) || folder.exists(name)))
            paths << folder.filePath(name);
    }
    paths.removeDuplicates();
    return paths;
}

LedgerEntries entriesOf(Store& store, const std::optional<LedgerFile>& file)
{
    return file ? file->entries(store).value_or(LedgerEntries()) : LedgerEntries();
}

/// The entries that the database must add before its ledger tells the truth.
LedgerEntries corrections(Store& store)
{
    LedgerEntries own = selectLedger(store), due;
    const qint64 stamp = nextStamp(store);
    // If the database is older than its folder, what it lacks was committed all the same.
    if (reachesAuditHead(store.database(), store.files().auditHead()))
        for (const auto& [subject, announced] : entriesOf(store, LedgerFile::read(store.files().ledger())))
            if (announced.stamp > own[subject].stamp)
                due[subject] = {std::max(stamp, announced.stamp + 1), own[subject].content};
    for (const auto& [subject, login] : loginEntries(store, stamp))
        if (login.content != own[subject].content)
            due[subject] = {std::max(stamp, due[subject].stamp), login.content};
    return due;
}

/// A file is dated anew each day, so that a restore can say how far its knowledge goes.
bool isUpToDate(Store& store, const std::optional<LedgerFile>& file, const LedgerEntries& own)
{
    if (!file || file->written.date() != today() || file->copy != copyNameOf(store) ||
        file->inUseSince != inUseSinceOf(store) || !file->holdsKey(store.key().secret))
        return false;
    LedgerEntries entries = entriesOf(store, file);
    return std::ranges::all_of(own, [&](const auto& named) { return entries[named.first] == named.second; });
}

void updateLedgerFile(Store& store, const QString& path, LedgerEntries own)
{
    const auto file = LedgerFile::read(path);
    if (isUpToDate(store, file, own))
        return;
    // A clinic whose folder was put back by hand must not wipe out what it has forgotten.
    own.merge(entriesOf(store, file));
    LedgerFile::of(store, own, copyNameOf(store)).write(path);
}

void updateLedgerFiles(Store& store)
{
    putInLedger(store, corrections(store));
    const LedgerEntries own = selectLedger(store);
    // First and without fail, since this is where an announcement is looked for.
    updateLedgerFile(store, store.files().ledger(), own);
    for (const QString& path : pathsElsewhere(store)) {
        try {
            if (QFileInfo(path).path() == accountFolder())
                makePrivateFolder(accountFolder());
            updateLedgerFile(store, path, own);
        } catch (const Error&) {
            // The drive is full or has just been unplugged. The next login or backup tries again.
        }
    }
}

} // namespace

void publishWithCommit(Store& store)
{
    store.beforeCommit(updateLedgerFiles);
}

void publishLedger(Store& store)
{
    const LedgerEntries own = selectLedger(store);
    const auto isDue = [&](const QString& path) { return !isUpToDate(store, LedgerFile::read(path), own); };
    if (!corrections(store).empty() || std::ranges::any_of(pathsElsewhere(store) << store.files().ledger(), isDue))
        store.transact([&] { publishWithCommit(store); });
}

std::set<QString> ledgerFolders(Store& store)
{
    std::set<QString> folders = backupFolders(store);
    if (const QString daily = selectSetting(store, Setting::BackupFolder); !daily.isEmpty())
        folders.insert(daily);
    return folders;
}

LedgersFound findLedgers(const KeyFile& keys, std::set<QString> folders)
{
    folders.insert(accountFolder());
    LedgersFound found;
    for (const QString& folder : folders) {
        const QStringList names{ledgerName(keys, u"*"_s), QFileInfo(ClinicFolder(folder).ledger()).fileName()};
        for (const QFileInfo& candidate : QDir(folder).entryInfoList(names, QDir::Files)) {
            if (auto file = LedgerFile::read(candidate.filePath()); !file)
                found.unreadable << candidate.filePath();
            else if (file->logins.nameSalt == keys.nameSalt)
                found.files.push_back(std::move(*file));
        }
    }
    return found;
}

LedgerNews readLedgers(Store& store, const std::set<QString>& folders, qint64 until)
{
    const LedgersFound found = findLedgers(storedKeys(store), folders);
    const QByteArrayList restores = restoresOf(store);
    LedgerNews news{.unreadable = found.unreadable};
    LedgerEntries newest = selectLedger(store);
    const auto heed = [&](const LedgerEntries& entries) {
        for (const auto& [subject, entry] : entries)
            if (entry.stamp > newest[subject].stamp && entry.stamp < until)
                news.missed[subject] = newest[subject] = entry;
    };
    const auto reigning = std::ranges::max_element(
        found.files, {}, [](const LedgerFile& file) { return file.copy.isEmpty() ? file.inUseSince : -1; });
    for (const LedgerFile& file : found.files) {
        // What was tried out in a copy, or in one that was given up, counts only for that copy's own backups.
        const bool isTrial = !file.copy.isEmpty() ||
                             (!file.lineage.isEmpty() &&
                              (reigning->inUseSince < inUseSinceOf(store) ? disownedBy(store) : reigning->disowned)
                                  .contains(file.lineage));
        if (file.path == store.files().ledger() || (isTrial && !restores.contains(file.lineage)))
            continue;
        heed(entriesOf(store, file));
        if (!file.copy.isEmpty() && file.copy == restores.last())
            continue;
        news.knownUntil = std::max(news.knownUntil, file.written);
        news.isComplete |= file.path == ClinicFolder(QFileInfo(file.path).path()).ledger();
    }
    for (const QString& folder : folders)
        heed(tokensReleasedIn(store, folder));
    spellOutTokens(store, news.missed);
    return news;
}

} // namespace nico
