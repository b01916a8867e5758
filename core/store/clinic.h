#pragma once

#include "core/clinic/level.h"
#include "core/store/key_file.h"
#include "core/store/migrations.h"

namespace nico {

struct Login {
    QString user;
    QString password;
};

inline constexpr int shortestPassword = 8;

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
    static bool existsIn(const QString& folder);
    /// Throws unless `folder` holds a clinic.
    static void requireIn(const QString& folder);

    /// A second connection for the same user, to hand to another thread.
    [[nodiscard]] std::unique_ptr<Clinic> reopen() const;
    void changePassword(const QString& oldPassword, const QString& newPassword);
    /// What is wrong with the database and the audit trail; empty if nothing.
    [[nodiscard]] QStringList check();

    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] Id userId() const { return m_userId; }
    [[nodiscard]] const QString& userName() const { return m_userName; }
    [[nodiscard]] bool isDemo() const { return m_demo; }
    [[nodiscard]] Database& database() { return *m_database; }

    [[nodiscard]] QString setting(const char* name);
    void setSetting(const char* name, const QString& value);
    [[nodiscard]] QString name() { return setting("name"); }
    void setName(const QString& name);
    [[nodiscard]] Banding banding();
    void setBanding(Banding banding);

    /// All of `work` or none of it. Calls can nest.
    void transact(const std::function<void()>& work);
    void audit(const char* action, Id patient = 0, Id subject = 0);

private:
    Clinic(QString folder, const Secret& key, Database::Mode mode = Database::Mode::Open);
    static std::unique_ptr<Clinic> unlock(const QString& folder, const std::map<int, Secret>& keys,
                                          Migrations migrations);
    void logIn(const QByteArray& publicKey);
    void backUpFormat(int format);

    QString m_folder;
    Secret m_key;
    std::unique_ptr<Database> m_database;
    Id m_userId = 0;
    QString m_userName;
    bool m_demo = false;
    bool m_headIsStale = false;
};

} // namespace nico
