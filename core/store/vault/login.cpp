// The members of Clinic that deal with keys: creating, logging in, and changing the database's key.
#include "core/store/audit/audit_chain.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/key_file.h"
#include "core/store/vault/users.h"

#include <QDir>

namespace nico {
namespace {

constexpr const char* keyChangeDue = "key_change_due";

KeyPair unlockHolder(const KeyHolder* holder, const QString& passphrase, const QString& refusal)
{
    const auto pair = holder ? holder->unlock(passphrase) : std::nullopt;
    if (!pair)
        fail(ErrorKind::Denied, refusal);
    return *pair;
}

QString hexOf(const QByteArray& bytes)
{
    return QString::fromLatin1(bytes.toHex());
}

} // namespace

Clinic::Created Clinic::create(const QString& folder, const QString& name, const Login& login, Kind kind,
                               const std::function<void(Clinic&)>& fill)
{
    const QString user = checkedLogin(login).user;
    NewFolder place(folder);
    const NumberedKey key{1, Secret::random()};
    Created created{std::unique_ptr<Clinic>(new Clinic(ClinicFolder(folder), std::make_shared<FolderClaim>(place), key,
                                                       Database::Mode::Create)),
                    newRecoveryKey()};

    KeyFile keys{randomBytes(Secret::size)};
    const QByteArray userKey = keys.admit(keys.tagOf(user), login.password, key),
                     recoveryKey = keys.admit({}, recoveryPassphrase(created.recoveryKey), key);

    Clinic& clinic = *created.clinic;
    Database& database = clinic.database();
    database.script("PRAGMA journal_mode = WAL");
    migrate(database, clinicMigrations(), {});
    clinic.transact([&] {
        // The public keys are kept here too, where nobody without a login can add one.
        database.run("INSERT INTO users (name, role, public_key) VALUES (?, 'administrator', ?)", {user, userKey});
        database.run("INSERT INTO settings VALUES ('audit_key', ?), ('recovery_public_key', ?), ('demo', ?)",
                     {hexOf(randomBytes(Secret::size)), hexOf(recoveryKey), kind == Kind::Demo});
        clinic.logIn(userKey);
        clinic.setName(name);
        clinic.setBanding({});
        if (fill)
            fill(clinic);
    });
    saveAuditHead(database, place.auditHead());
    keys.write(place.keys());
    place.keep();
    return created;
}

std::unique_ptr<Clinic> Clinic::unlock(const ClinicFolder& folder, const std::map<int, Secret>& keys,
                                       Migrations migrations)
{
    const auto claim = std::make_shared<FolderClaim>(folder);
    // While the key is being changed, either the old or the new one opens the database.
    std::unique_ptr<Clinic> clinic;
    for (auto key = keys.rbegin(); !clinic; ++key) {
        try {
            clinic.reset(new Clinic(folder, claim, {key->first, key->second}));
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Damaged || std::next(key) == keys.rend())
                throw;
        }
    }
    if (clinic->database().integer("PRAGMA user_version") == 0)
        fail(ErrorKind::Damaged,
             tr("The database %1 is damaged: it is empty.").arg(QDir::toNativeSeparators(folder.database())));
    migrate(clinic->database(), migrations, [&](int format) { return copyBeforeMigration(*clinic, format); });
    return clinic;
}

std::unique_ptr<Clinic> Clinic::openByPassword(const ClinicFolder& folder, const Login& login, Migrations migrations)
{
    KeyFile keys = KeyFile::read(folder.keys());
    const KeyHolder* holder = keys.holderTagged(keys.tagOf(login.user));
    const KeyPair pair = unlockHolder(holder, login.password, tr("The user name or the password is wrong."));
    auto clinic = unlock(folder, holder->unseal(pair), migrations);
    clinic->logIn(pair.publicKey);
    try {
        if (clinic->isKeyChangeDue())
            clinic->changeKeyAfter([] {});
    } catch (const Error&) {
        // That must not lock everyone out. `check` reports it until it is done.
    }
    return clinic;
}

std::unique_ptr<Clinic> Clinic::openByRecoveryKey(const ClinicFolder& folder, const QString& recoveryKey,
                                                  const Login& login)
{
    checkedLogin(login);
    KeyFile keys = KeyFile::read(folder.keys());
    const KeyHolder* recovery = keys.holderTagged({});
    const KeyPair pair =
        unlockHolder(recovery, recoveryPassphrase(recoveryKey), tr("That is not this clinic's recovery key."));
    auto clinic = unlock(folder, recovery->unseal(pair), clinicMigrations());
    clinic->transact([&] {
        const User user = userNamed(*clinic, login.user);
        clinic->m_userId = user.id;
        clinic->logIn(giveAccess(*clinic, user, login.password));
        clinic->audit("user.recover", 0, user.id);
    });
    return clinic;
}

std::unique_ptr<Clinic> Clinic::open(const QString& folder, const Login& login, Migrations migrations)
{
    ClinicFolder(folder).requireClinic();
    return openByPassword(ClinicFolder(folder), login, migrations);
}

std::unique_ptr<Clinic> Clinic::recover(const QString& folder, const QString& recoveryKey, const Login& login)
{
    ClinicFolder(folder).requireClinic();
    return openByRecoveryKey(ClinicFolder(folder), recoveryKey, login);
}

std::unique_ptr<Clinic> Clinic::openRestored(const NewFolder& folder, const Login& login, const QString& recoveryKey)
{
    return recoveryKey.trimmed().isEmpty() ? openByPassword(folder, login, clinicMigrations())
                                           : openByRecoveryKey(folder, recoveryKey, login);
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
    if (!QFile::exists(m_folder.auditHead()) && m_database->integer("SELECT max(id) FROM audit") > 0)
        audit(headWasMissing);
}

void Clinic::changeKeyAfter(const std::function<void()>& change)
{
    const NumberedKey next{m_key.number + 1, Secret::random()};
    try {
        m_database->shutOthersOut();
        transact([&] {
            change();
            setSetting(keyChangeDue, u"1"_s);
        });
        handOut({m_key, next});
        m_database->rekey(next.secret);
    } catch (const Error&) {
        m_database->connect(m_key.secret);
        throw;
    }
    try {
        m_database->connect(next.secret);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Damaged)
            throw;
        m_database->connect(m_key.secret);
        fail(ErrorKind::Storage,
             tr("The clinic's key could not be changed. Its disk may be full. The next login tries again."));
    }
    m_key = next;
    transact([&] {
        handOut({m_key});
        setSetting(keyChangeDue, u"0"_s);
    });
}

bool Clinic::isKeyChangeDue()
{
    return setting(keyChangeDue) == u"1";
}

void Clinic::handOut(std::initializer_list<NumberedKey> held)
{
    KeyFile keys = KeyFile::read(m_folder.keys());
    // Keys go only to the public keys that the database vouches for.
    std::erase_if(keys.holders, [&](const KeyHolder& holder) {
        return hexOf(holder.publicKey) != setting("recovery_public_key") &&
               m_database->integer("SELECT count(*) FROM users WHERE public_key = ? AND NOT removed",
                                   {holder.publicKey}) == 0;
    });
    for (KeyHolder& holder : keys.holders) {
        holder.sealedKeys.clear();
        for (const NumberedKey& key : held)
            holder.seal(key);
    }
    keys.write(m_folder.keys());
}

} // namespace nico
