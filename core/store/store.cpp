#include "core/store/store.h"

#include "core/base/sequence.h"
#include "core/base/system/files.h"

namespace nico {

Store::Store(ClinicFolder folder, std::shared_ptr<FolderClaim> claim, const NumberedKey& key, Database::Mode mode)
    : m_folder(std::move(folder)), m_claim(std::move(claim)), m_key(key),
      m_database(m_folder.database(), key.secret, mode)
{
    m_database.onDamage = [this] { noteDamage(); };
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
    if (isOutermost && isDamaged())
        fail(ErrorKind::Damaged, tr("The database %1 is damaged, so nothing more is written to it. Restore a backup.")
                                     .arg(QDir::toNativeSeparators(m_folder.database())));
    // The disk may have room again since the clinic was opened.
    m_claim->require();
    if (isOutermost && m_database.isWithoutSharedMemory())
        m_database.connect(m_key.secret);

    const size_t earlierActions = m_afterCommit.size();
    try {
        m_database.transact([&] {
            work();
            if (isOutermost)
                for (const auto step : std::exchange(m_beforeCommit, {}))
                    step(*this);
        });
    } catch (...) {
        if (isOutermost)
            m_beforeCommit.clear();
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

void Store::beforeCommit(void (*step)(Store&))
{
    if (!contains(m_beforeCommit, step))
        m_beforeCommit.push_back(step);
}

void Store::afterCommit(std::function<void()> action)
{
    m_afterCommit.push_back(std::move(action));
}

bool Store::isDamaged() const
{
    return m_isDamaged || QFile::exists(m_folder.damageMark());
}

void Store::checkIntegrity(const Progress& progress)
{
    m_database.checkIntegrity(progress);
    m_isDamaged = false;
    QFile::remove(m_folder.damageMark());
}

void Store::lookForDamage()
try {
    constexpr qint64 quicklyRead = 4 << 20;
    if (isDamaged() || QFileInfo(m_folder.database()).size() <= quicklyRead)
        checkIntegrity({});
} catch (const Error& error) {
    if (error.kind() != ErrorKind::Damaged)
        throw;
}

void Store::noteDamage()
try {
    // A backup with a fault may be the only one, so its restore must be able to finish.
    m_isDamaged = m_folder.holdsClinic();
    if (m_isDamaged)
        writeFile(m_folder.damageMark(), {});
} catch (const Error&) {
    // Other programs will have to find it for themselves.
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
