#include "core/store/clinic.h"

#include "core/store/audit/audit_chain.h"
#include "core/store/vault/backups.h"

#include <QDir>

namespace nico {
namespace {

constexpr std::array ruleSettings{std::pair("co_cut_off", &OutcomeRules::coCutOff),
                                  std::pair("co_cut_off_pregnancy", &OutcomeRules::coCutOffInPregnancy),
                                  std::pair("co_alert", &OutcomeRules::coAlert),
                                  std::pair("days_late", &OutcomeRules::daysLate)};

} // namespace

Clinic::Clinic(ClinicFolder folder, std::shared_ptr<FolderClaim> claim, const NumberedKey& key, Database::Mode mode)
    : m_folder(std::move(folder)), m_claim(std::move(claim)), m_key(key),
      m_database(std::make_unique<Database>(m_folder.database(), key.secret, mode))
{
}

std::unique_ptr<Clinic> Clinic::reopen() const
{
    std::unique_ptr<Clinic> second(new Clinic(m_folder, m_claim, m_key));
    second->m_userId = m_userId;
    second->m_userName = m_userName;
    second->m_demo = m_demo;
    return second;
}

QStringList Clinic::check(const Progress& progress)
try {
    const Database::Interruptible cancellable(*m_database, progress.stop);
    m_database->checkIntegrity(progress.part(0, 0.8));
    QStringList problems;
    if (m_database->query("PRAGMA foreign_key_check").next())
        problems << tr("Some rows refer to rows that are missing.");
    if (isKeyChangeDue())
        problems << tr(
            "A change of the clinic's key was cut short. Close the clinic everywhere, and log in again to finish it.");
    return problems + checkAudit(*m_database, m_folder.auditHead());
} catch (const Error& error) {
    if (error.kind() != ErrorKind::Damaged)
        throw;
    const QString backup = newestBackupOf(m_folder);
    return {messageOf(error), adviceOnDamage(backup) + u' ' + QDir::toNativeSeparators(backup)};
}

bool Clinic::isAdministrator()
{
    return m_database->integer("SELECT role = 'administrator' AND NOT removed FROM users WHERE id = ?", {m_userId}) !=
           0;
}

void Clinic::requireAdministrator()
{
    if (!isAdministrator())
        fail(ErrorKind::Denied, tr("Only an administrator may do this."));
}

QString Clinic::setting(const char* name)
{
    Rows rows = m_database->query("SELECT value FROM settings WHERE name = ?", {toQt(name)});
    return rows.next() ? rows.text() : QString();
}

void Clinic::setSetting(const char* name, const QString& value)
{
    if (setting(name) == value)
        return;
    transact([&] {
        m_database->run("INSERT OR REPLACE INTO settings VALUES (?, ?)", {toQt(name), value});
        audit((QByteArray("setting.") + name).constData());
    });
}

void Clinic::setClinicSetting(const char* name, const QString& value)
{
    requireAdministrator();
    setSetting(name, value);
}

void Clinic::setName(const QString& name)
{
    setClinicSetting("name", checkedText(name.simplified(), tr("The clinic's name"), longestLine));
}

Banding Clinic::banding()
{
    const QStringList starts = setting("banding").split(u',');
    return {starts.value(0).toInt(), starts.value(1).toInt()};
}

void Clinic::setBanding(Banding banding)
{
    banding.check();
    setClinicSetting("banding", u"%1,%2"_s.arg(banding.moderateFrom).arg(banding.heavyFrom));
}

OutcomeRules Clinic::rules()
{
    OutcomeRules rules{.monitor = setting("co_monitor")};
    for (const auto& [name, member] : ruleSettings)
        if (const QString value = setting(name); !value.isEmpty())
            rules.*member = value.toInt();
    return rules;
}

void Clinic::setRules(const OutcomeRules& rules)
{
    rules.check();
    transact([&] {
        for (const auto& [name, member] : ruleSettings)
            setClinicSetting(name, QString::number(rules.*member));
        setClinicSetting("co_monitor", rules.monitor.simplified());
    });
}

void Clinic::transact(const std::function<void()>& work)
{
    m_database->transact(work);
    if (m_database->inTransaction() || !m_headIsStale)
        return;
    try {
        saveAuditHead(*m_database, m_folder.auditHead());
        m_headIsStale = false;
    } catch (const Error&) {
        // The change is committed and must not be reported as failed. The head may lag; the next change tries again.
    }
}

void Clinic::audit(const char* action, Id patient, Id subject)
{
    m_headIsStale = true;
    transact([&] { appendAudit(*m_database, m_userId, action, patient, subject); });
}

} // namespace nico
