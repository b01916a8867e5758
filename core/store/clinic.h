#pragma once

#include "core/records/attempts/outcomes.h"
#include "core/store/clinic_folder.h"
#include "core/store/sql/database.h"
#include "core/store/sql/migrations.h"
#include "core/study/severity/level.h"

#include <map>

namespace nico {

struct Login {
    QString user;
    QString password;
};

/// An open clinic: a folder with an encrypted database and its key file, and the user who has logged in.
/// One object serves one thread at a time. The functions in this folder read and write its rows.
class Clinic {
public:
    enum class Kind { Real, Demo };

    struct Created {
        std::unique_ptr<Clinic> clinic;
        /// Stored nowhere: this is the only chance to print it.
        QString recoveryKey;
    };

    /// `folder` must be new or empty, and is left so if this or `fill` fails. The first user is an administrator.
    static Created create(const QString& folder, const QString& name, const Login& login, Kind kind = Kind::Real,
                          const std::function<void(Clinic&)>& fill = {});
    /// Migrates an older format, after copying the clinic into its `backups` folder.
    static std::unique_ptr<Clinic> open(const QString& folder, const Login& login,
                                        Migrations migrations = clinicMigrations());
    /// Gives `login.user` the new password `login.password`, and logs them in.
    static std::unique_ptr<Clinic> recover(const QString& folder, const QString& recoveryKey, const Login& login);
    /// One that is being restored: as `recover` if there is a key, and otherwise as `open`.
    static std::unique_ptr<Clinic> openRestored(const NewFolder& folder, const Login& login,
                                                const QString& recoveryKey);

    /// A second connection for the same user, to hand to another thread.
    [[nodiscard]] std::unique_ptr<Clinic> reopen() const;

    /// Runs `change`, which takes someone's access away, and then encrypts the database under a new key that only
    /// those who remain get. Throws before `change` if the clinic is open anywhere else. If it is cut short after
    /// `change`, the next login finishes it.
    void changeKeyAfter(const std::function<void()>& change);

    /// What is wrong with the database and the audit trail; empty if nothing.
    [[nodiscard]] QStringList check(const Progress& progress = {});

    [[nodiscard]] const QString& folder() const { return m_folder.path; }
    [[nodiscard]] const ClinicFolder& files() const { return m_folder; }
    [[nodiscard]] Id userId() const { return m_userId; }
    [[nodiscard]] const QString& userName() const { return m_userName; }
    [[nodiscard]] bool isDemo() const { return m_demo; }
    [[nodiscard]] bool isResearchCopy() { return setting("research") == u"1"; }
    [[nodiscard]] Database& database() { return *m_database; }
    [[nodiscard]] const NumberedKey& key() const { return m_key; }

    /// As the store has it now, so that a change of role takes effect at once.
    [[nodiscard]] bool isAdministrator();
    void requireAdministrator();

    [[nodiscard]] QString setting(const char* name);
    void setSetting(const char* name, const QString& value);
    /// The same for what only an administrator may set, as are the three below.
    void setClinicSetting(const char* name, const QString& value);
    [[nodiscard]] QString name() { return setting("name"); }
    void setName(const QString& name);
    [[nodiscard]] Banding banding();
    void setBanding(Banding banding);
    [[nodiscard]] OutcomeRules rules();
    void setRules(const OutcomeRules& rules);

    /// All of `work` or none of it. Calls can nest.
    void transact(const std::function<void()>& work);
    void audit(const char* action, Id patient = 0, Id subject = 0);

private:
    Clinic(ClinicFolder folder, std::shared_ptr<FolderClaim> claim, const NumberedKey& key,
           Database::Mode mode = Database::Mode::Open);

    static std::unique_ptr<Clinic> unlock(const ClinicFolder& folder, const std::map<int, Secret>& keys,
                                          Migrations migrations);
    static std::unique_ptr<Clinic> openByPassword(const ClinicFolder& folder, const Login& login,
                                                  Migrations migrations);
    static std::unique_ptr<Clinic> openByRecoveryKey(const ClinicFolder& folder, const QString& recoveryKey,
                                                     const Login& login);
    void logIn(const QByteArray& publicKey);
    [[nodiscard]] bool isKeyChangeDue();
    void handOut(std::initializer_list<NumberedKey> held);

    ClinicFolder m_folder;
    std::shared_ptr<FolderClaim> m_claim;
    NumberedKey m_key;
    std::unique_ptr<Database> m_database;
    Id m_userId = 0;
    QString m_userName;
    bool m_demo = false;
    bool m_headIsStale = false;
};

} // namespace nico
