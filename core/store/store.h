#pragma once

#include "core/base/text/dates.h"
#include "core/records/service/audit_action.h"
#include "core/store/audit/audit_chain.h"
#include "core/store/clinic_folder.h"

namespace nico {

/// One connection to a clinic's encrypted database, for one user and one thread at a time. The functions under this
/// folder read and write its rows. They check no rights and know no clinical rule: `core/clinic` does both.
class Store {
public:
    Store(ClinicFolder folder, std::shared_ptr<FolderClaim> claim, const NumberedKey& key,
          Database::Mode mode = Database::Mode::Open);

    /// A second connection for the same user, to hand to another thread.
    [[nodiscard]] std::shared_ptr<Store> reopen();

    [[nodiscard]] const ClinicFolder& files() const { return m_folder; }
    [[nodiscard]] Database& database() { return m_database; }
    [[nodiscard]] const NumberedKey& key() const { return m_key; }
    void setKey(const NumberedKey& key) { m_key = key; }
    [[nodiscard]] Id userId() const { return m_userId; }
    void setUser(Id user) { m_userId = user; }
    /// Whether it was in an older format when this connection opened it.
    [[nodiscard]] bool wasMigrated() const { return m_wasMigrated; }
    void noteMigration() { m_wasMigrated = true; }

    /// All of `work` or none of it. Calls can nest. Throws if the database is known to be damaged.
    void transact(const std::function<void()>& work);
    /// Runs once, as the last step of the outermost transaction.
    void beforeCommit(void (*step)(Store&));
    /// Runs once the outermost transaction has committed, and never if the change is rolled back. The change must not
    /// be reported as failed then, so an `Error` is dropped: give it only what a later change tries again.
    void afterCommit(std::function<void()> action);

    /// Whether any program has found it so. It can then be read, as far as it goes, and is not written to.
    [[nodiscard]] bool isDamaged() const;
    /// Reads every page. Throws for damage, and else lets the database be written to again.
    void checkIntegrity(const Progress& progress);
    /// The same without throwing, if the database is marked as damaged, or so small that nobody has to wait. A larger
    /// one is read whole by each backup.
    void lookForDamage();

    /// Both inside a transaction.
    void audit(AuditAction action, Id patient = 0, Id subject = 0, const QDateTime& when = now());
    void audit(Setting changed);

    /// A hash under a key that the clinic keeps for life, and shares only with its backups.
    [[nodiscard]] QByteArray keyedHash(const QByteArray& message);

private:
    void noteDamage();
    void append(const AuditEntry& entry);
    const QByteArray& auditKey();

    ClinicFolder m_folder;
    std::shared_ptr<FolderClaim> m_claim;
    NumberedKey m_key;
    Database m_database;
    Id m_userId = 0;
    QByteArray m_auditKey;
    std::vector<std::function<void()>> m_afterCommit;
    std::vector<void (*)(Store&)> m_beforeCommit;
    bool m_isDamaged = false;
    bool m_headIsStale = false;
    bool m_wasMigrated = false;
};

} // namespace nico
