#include "core/store/store.h"

namespace nico {

Store::Store(ClinicFolder folder, std::shared_ptr<FolderClaim> claim, const NumberedKey& key, Database::Mode mode)
    : m_folder(std::move(folder)), m_claim(std::move(claim)), m_key(key),
      m_database(m_folder.database(), key.secret, mode)
{
}

std::shared_ptr<Store> Store::reopen()
{
    m_claim->require();
    if (m_database.isWithoutSharedMemory())
        m_database.connect(m_key.secret);
    auto second = std::make_shared<Store>(m_folder, m_claim, m_key);
    second->setUser(m_userId);
    return second;
}

void Store::transact(const std::function<void()>& work)
{
    const bool isOutermost = !m_database.inTransaction();
    // The disk may have room again since the clinic was opened.
    m_claim->require();
    if (isOutermost && m_database.isWithoutSharedMemory())
        m_database.connect(m_key.secret);

    const size_t earlierActions = m_afterCommit.size();
    try {
        m_database.transact(work);
    } catch (...) {
        m_afterCommit.resize(earlierActions);
        throw;
    }
    if (!isOutermost)
        return;

    if (m_headIsStale)
        afterCommit([this] {
            saveAuditHead(m_database, m_folder.auditHead());
            m_headIsStale = false;
        });
    for (const auto& action : std::exchange(m_afterCommit, {})) {
        try {
            action();
        } catch (const Error&) {
            // See `afterCommit`.
        }
    }
}

void Store::afterCommit(std::function<void()> action)
{
    m_afterCommit.push_back(std::move(action));
}

void Store::audit(AuditAction action, Id patient, Id subject, const QDateTime& when)
{
    append({.logged = when, .user = m_userId, .action = auditNameOf(action), .patient = patient, .subject = subject});
}

void Store::audit(Setting changed)
{
    append({.logged = now(), .user = m_userId, .action = auditNameOf(changed)});
}

void Store::append(const AuditEntry& entry)
{
    appendAudit(m_database, auditKey(), entry);
    m_headIsStale = true;
}

QByteArray Store::keyedHash(const QByteArray& message)
{
    return hashOf(message, hashOf("derived", auditKey()));
}

const QByteArray& Store::auditKey()
{
    if (m_auditKey.isEmpty())
        m_auditKey = auditKeyOf(m_database);
    return m_auditKey;
}

} // namespace nico
