#include "core/store/clinic.h"

#include "core/store/audit.h"
#include "core/text/dates.h"
#include "core/text/files.h"

#include <QDir>

namespace nico {
namespace {

const QString databaseName = u"/clinic.db"_s;
const QString keysName = u"/clinic.keys"_s;
const QString headName = u"/audit.head"_s;

void checkPassword(const QString& password)
{
    if (password.size() < shortestPassword)
        fail(ErrorKind::BadInput, tr("The password needs at least %1 characters.").arg(shortestPassword));
}

void makePrivateFolder(const QString& folder)
{
    if (!QDir().mkpath(folder))
        fail(ErrorKind::Storage, tr("Cannot create the folder %1.").arg(QDir::toNativeSeparators(folder)));
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

KeyHolder newHolder(const QByteArray& tag, const QString& passphrase, const std::map<int, Secret>& keys)
{
    KeyHolder holder{tag};
    holder.lock(KeyPair::generate(), passphrase);
    for (const auto& [number, key] : keys)
        holder.seal(number, key);
    return holder;
}

KeyPair unlockHolder(const KeyHolder* holder, const QString& passphrase, const QString& refusal)
{
    const auto pair = holder ? holder->unlock(passphrase) : std::nullopt;
    if (!pair)
        fail(ErrorKind::Denied, refusal);
    return *pair;
}

} // namespace

Clinic::Clinic(QString folder, const Secret& key, Database::Mode mode)
    : m_folder(std::move(folder)), m_key(key),
      m_database(std::make_unique<Database>(m_folder + databaseName, key, mode))
{
}

bool Clinic::existsIn(const QString& folder)
{
    return QFile::exists(folder + keysName) || QFile::exists(folder + databaseName);
}

void Clinic::requireIn(const QString& folder)
{
    if (!existsIn(folder))
        fail(ErrorKind::BadInput, tr("There is no clinic in %1.").arg(QDir::toNativeSeparators(folder)));
}

Clinic::Created Clinic::create(const QString& folder, const QString& name, const Login& login, Kind kind,
                               const std::function<void(Clinic&)>& fill)
{
    const QString user = checkedText(login.user.simplified(), tr("The user name"), longestLine);
    checkPassword(login.password);
    const QString path = QDir(folder).absolutePath();
    const bool existed = QFileInfo::exists(path);
    if (existed && !QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
        fail(ErrorKind::BadInput,
             tr("%1 is not empty. A new clinic needs a new or empty folder.").arg(QDir::toNativeSeparators(path)));
    makePrivateFolder(path);

    const Secret key = Secret::random();
    Created created{std::unique_ptr<Clinic>(new Clinic(path, key, Database::Mode::Create)), newRecoveryKey()};
    auto undo = qScopeGuard([&] {
        created.clinic.reset();
        for (const QString& file : {databaseName, headName, keysName})
            QFile::remove(path + file);
        if (!existed)
            QDir().rmdir(path);
    });
    KeyFile keys{randomBytes(Secret::size)};
    keys.holders = {newHolder(keys.tagOf(user), login.password, {{1, key}}),
                    newHolder({}, recoveryPassphrase(created.recoveryKey), {{1, key}})};
    Clinic& clinic = *created.clinic;
    Database& database = clinic.database();
    database.script("PRAGMA journal_mode = WAL");
    migrate(database, clinicMigrations(), {});
    clinic.transact([&] {
        // The public keys are kept here too, where nobody without a login can add one.
        database.run("INSERT INTO users (name, role, public_key) VALUES (?, 'administrator', ?)",
                     {user, keys.holders[0].publicKey});
        database.run("INSERT INTO settings VALUES ('audit_key', ?), ('recovery_public_key', ?), ('demo', ?)",
                     {toQt(Secret::random().toHex().toStdString()),
                      toQt(keys.holders[1].publicKey.toHex().toStdString()), kind == Kind::Demo});
        clinic.logIn(keys.holders[0].publicKey);
        clinic.setName(name);
        clinic.setBanding({});
        if (fill)
            fill(clinic);
    });
    keys.write(path + keysName);
    undo.dismiss();
    return created;
}

std::unique_ptr<Clinic> Clinic::unlock(const QString& folder, const std::map<int, Secret>& keys, Migrations migrations)
{
    // While the key is being changed, either the old or the new one opens the database.
    std::unique_ptr<Clinic> clinic;
    for (auto key = keys.rbegin(); !clinic; ++key) {
        try {
            clinic.reset(new Clinic(QDir(folder).absolutePath(), key->second));
        } catch (const Error&) {
            if (std::next(key) == keys.rend())
                throw;
        }
    }
    if (clinic->database().integer("PRAGMA user_version") == 0)
        fail(ErrorKind::Storage,
             tr("The database %1 is damaged: it is empty.").arg(QDir::toNativeSeparators(folder + databaseName)));
    migrate(clinic->database(), migrations, [&](int format) { clinic->backUpFormat(format); });
    return clinic;
}

std::unique_ptr<Clinic> Clinic::open(const QString& folder, const Login& login, Migrations migrations)
{
    requireIn(folder);
    KeyFile keys = KeyFile::read(folder + keysName);
    const KeyHolder* holder = keys.holderTagged(keys.tagOf(login.user));
    const KeyPair pair = unlockHolder(holder, login.password, tr("The user name or the password is wrong."));
    auto clinic = unlock(folder, holder->unseal(pair), migrations);
    clinic->logIn(pair.publicKey);
    return clinic;
}

std::unique_ptr<Clinic> Clinic::recover(const QString& folder, const QString& recoveryKey, const Login& login)
{
    requireIn(folder);
    checkPassword(login.password);
    KeyFile keys = KeyFile::read(folder + keysName);
    const KeyHolder* recovery = keys.holderTagged({});
    const KeyPair pair =
        unlockHolder(recovery, recoveryPassphrase(recoveryKey), tr("That is not this clinic's recovery key."));
    const auto databaseKeys = recovery->unseal(pair);
    auto clinic = unlock(folder, databaseKeys, clinicMigrations());
    clinic->transact([&] {
        QStringList names;
        Id user = 0;
        for (Rows rows = clinic->database().query("SELECT name, id FROM users WHERE NOT removed"); rows.next();) {
            names << rows.text();
            user = folded(names.back()) == folded(login.user) ? rows.integer() : user;
        }
        keys = KeyFile::read(folder + keysName);
        KeyHolder* holder = keys.holderTagged(keys.tagOf(login.user));
        if (user == 0 || !holder)
            fail(ErrorKind::BadInput,
                 tr("There is no user \"%1\". The users are: %2.").arg(login.user, names.join(u", ")));
        *holder = newHolder(holder->tag, login.password, databaseKeys);
        clinic->database().run("UPDATE users SET public_key = ?, revision = revision + 1 WHERE id = ?",
                               {holder->publicKey, user});
        clinic->logIn(holder->publicKey);
        clinic->audit("user.recover", 0, user);
        keys.write(folder + keysName);
    });
    return clinic;
}

void Clinic::logIn(const QByteArray& publicKey)
{
    {
        Rows rows = m_database->query("SELECT id, name FROM users WHERE public_key = ? AND NOT removed", {publicKey});
        if (!rows.next())
            fail(ErrorKind::Denied,
                 tr("This user has no access to the clinic. The recovery key can set a new password."));
        m_userId = rows.integer();
        m_userName = rows.text();
    }
    m_demo = setting("demo") == u"1";
}

std::unique_ptr<Clinic> Clinic::reopen() const
{
    std::unique_ptr<Clinic> second(new Clinic(m_folder, m_key));
    second->m_userId = m_userId;
    second->m_userName = m_userName;
    second->m_demo = m_demo;
    return second;
}

void Clinic::changePassword(const QString& oldPassword, const QString& newPassword)
{
    checkPassword(newPassword);
    // The database's write lock also keeps two programs from rewriting the key file at once.
    transact([&] {
        KeyFile keys = KeyFile::read(m_folder + keysName);
        KeyHolder* holder = keys.holderTagged(keys.tagOf(m_userName));
        const KeyPair pair = unlockHolder(holder, oldPassword, tr("The current password is wrong."));
        holder->lock(pair, newPassword);
        audit("user.password", 0, m_userId);
        keys.write(m_folder + keysName);
    });
}

void Clinic::backUpFormat(int format)
{
    const QString target = u"%1/backups/format-%2-%3-%4"_s.arg(
        m_folder, QString::number(format), now().toString(u"yyyyMMdd"), toQt(randomBytes(3).toHex().toStdString()));
    makePrivateFolder(target);
    auto undo = qScopeGuard([&] { QDir(target).removeRecursively(); });
    for (const QString& file : {headName, keysName})
        if (QFile::exists(m_folder + file))
            writeFile(target + file, readFile(m_folder + file));
    m_database->copyTo(target + databaseName, m_key);
    undo.dismiss();
}

QStringList Clinic::check()
{
    QStringList problems;
    for (Rows rows = m_database->query("PRAGMA integrity_check"); rows.next();)
        if (const QString finding = rows.text(); finding != u"ok")
            problems << finding;
    if (m_database->query("PRAGMA foreign_key_check").next())
        problems << tr("Some rows refer to rows that are missing.");
    return problems + checkAudit(*m_database, m_folder + headName);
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

void Clinic::setName(const QString& name)
{
    setSetting("name", checkedText(name.simplified(), tr("The clinic's name"), longestLine));
}

Banding Clinic::banding()
{
    const QStringList starts = setting("banding").split(u',');
    return {starts.value(0).toInt(), starts.value(1).toInt()};
}

void Clinic::setBanding(Banding banding)
{
    banding.check();
    setSetting("banding", u"%1,%2"_s.arg(banding.moderateFrom).arg(banding.heavyFrom));
}

void Clinic::transact(const std::function<void()>& work)
{
    m_database->transact(work);
    if (m_database->inTransaction() || !m_headIsStale)
        return;
    try {
        saveAuditHead(*m_database, m_folder + headName);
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
