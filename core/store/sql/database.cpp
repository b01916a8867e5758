#include "core/store/sql/database.h"

#include <nlohmann/json.hpp>

#include <QDir>
#include <QFile>

#include <cmath>
#include <sqlite3.h>

namespace nico {
namespace {

constexpr int busyMilliseconds = 15'000, briefMilliseconds = 100;

QByteArray insertion(const QByteArray& table, const ColumnValues& values)
{
    return "INTO " + table + " (" + values.columns().join(", ") + ") VALUES (?" +
           QByteArray(", ?").repeated(values.columns().size() - 1) + ")";
}

int bindParameter(sqlite3_stmt* statement, int position, const QVariant& value)
{
    switch (value.typeId()) {
    case QMetaType::UnknownType:
        return sqlite3_bind_null(statement, position);
    case QMetaType::Double:
        return std::isnan(value.toDouble()) ? sqlite3_bind_null(statement, position)
                                            : sqlite3_bind_double(statement, position, value.toDouble());
    case QMetaType::QByteArray: {
        const QByteArray bytes = value.toByteArray();
        return sqlite3_bind_blob64(statement, position, bytes.constData(), bytes.size(), SQLITE_TRANSIENT);
    }
    case QMetaType::QString:
    case QMetaType::QDate: {
        const QByteArray text = value.toString().toUtf8();
        return sqlite3_bind_text64(statement, position, text.constData(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }

    default:
        return sqlite3_bind_int64(statement, position, value.toLongLong());
    }
}

} // namespace

void Database::HandleDeleter::operator()(sqlite3* handle) const
{
    while (sqlite3_stmt* statement = sqlite3_next_stmt(handle, nullptr))
        sqlite3_finalize(statement);
    sqlite3_close(handle);
}

Database::Database(const QString& path, const Secret& key, Mode mode)
    : m_path(path), m_lockMilliseconds(busyMilliseconds)
{
    // SQLite gives its journal files the permissions of the database.
    if (QFile file(path); mode == Mode::Create &&
                          !file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner))
        fail(ErrorKind::Storage, tr("Cannot create %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
    if (!QFile::exists(path))
        fail(ErrorKind::Damaged, tr("The database %1 is missing.").arg(QDir::toNativeSeparators(path)));
    connect(key);
}

void Database::connect(const Secret& key)
{
    m_isWithoutSharedMemory = false;
    try {
        open(key);
    } catch (const Error&) {
        const int cause = sqlite3_errcode(m_handle.get());
        if (cause != SQLITE_IOERR && cause != SQLITE_FULL)
            throw;
        m_isWithoutSharedMemory = true;
        open(key);
    }
}

void Database::open(const Secret& key)
{
    const auto listenAgain = qScopeGuard([this, listener = std::exchange(onDamage, {})] { onDamage = listener; });
    m_idle.clear();
    m_handle.reset();
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(m_path.toUtf8().constData(), &handle, SQLITE_OPEN_READWRITE, nullptr);
    m_handle.reset(handle);
    check(status);
    setLockTimeout(m_lockMilliseconds);
    // Plain SQLite would accept the key and write everything unencrypted.
    if (!query("PRAGMA cipher_version").next())
        fail(ErrorKind::Storage, tr("This build of Nicoscope uses SQLite without encryption, so it opens no clinic."));

    useKey("key", key);
    if (m_isWithoutSharedMemory)
        script("PRAGMA locking_mode = EXCLUSIVE");
    // SQLCipher 3 and 4 differ in their defaults, so the format names its own.
    script("PRAGMA cipher_page_size = 4096; PRAGMA cipher_use_hmac = ON;"
           "PRAGMA cipher_hmac_algorithm = HMAC_SHA1; PRAGMA cipher_kdf_algorithm = PBKDF2_HMAC_SHA1;"
           "SELECT count(*) FROM sqlite_master;"
           "PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;"
           "PRAGMA secure_delete = ON; PRAGMA cache_size = -16000;");
}

Database::~Database() = default;

void Database::setLockTimeout(int milliseconds)
{
    m_lockMilliseconds = milliseconds;
    sqlite3_busy_timeout(m_handle.get(), milliseconds);
}

void Database::useKey(const char* pragma, const Secret& key)
{
    QByteArray keying = QByteArray("PRAGMA ") + pragma + " = \"x'" + key.toHex() + "'\";";
    const auto wipe = qScopeGuard([&] { wipeBytes(keying); });
    script(keying);
}

void Database::check(int status) const
{
    if (status == SQLITE_OK)
        return;
    const QString path = QDir::toNativeSeparators(m_path);
    // This is all that SQLCipher 3 says of a page that fails its HMAC. A faulty statement has a message of its own.
    const bool isBadPage =
        status == SQLITE_ERROR && std::string_view(sqlite3_errmsg(m_handle.get())) == sqlite3_errstr(status);
    switch (isBadPage ? SQLITE_CORRUPT : status & 0xFF) {
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        if (onDamage)
            onDamage();
        fail(ErrorKind::Damaged, tr("The database %1 is damaged, or does not belong to its key file.").arg(path));
    case SQLITE_INTERRUPT:
        fail(ErrorKind::Cancelled, {});
    case SQLITE_FULL:
        fail(ErrorKind::Storage, tr("Cannot write %1: the disk is full.").arg(path));
    case SQLITE_IOERR:
        fail(ErrorKind::Storage, tr("Cannot use the database %1: its disk is full or failing.").arg(path));
    case SQLITE_BUSY:
        fail(ErrorKind::Busy, tr("Another program is writing to %1. Try again in a moment.").arg(path));
    default:
        fail(ErrorKind::Storage, tr("Cannot use the database %1: %2.").arg(path, toQt(sqlite3_errmsg(m_handle.get()))));
    }
}

void Database::script(const QByteArray& sql)
{
    check(sqlite3_exec(m_handle.get(), sql.constData(), nullptr, nullptr, nullptr));
}

Rows Database::query(const QByteArray& sql, const QVariantList& parameters)
{
    sqlite3_stmt* statement = m_idle.take(sql);
    if (!statement)
        check(sqlite3_prepare_v2(m_handle.get(), sql.constData(), -1, &statement, nullptr));
    ++m_statementCount;
    if (m_isInSnapshot && !sqlite3_stmt_readonly(statement))
        throw std::logic_error("A view must not write: " + sql.toStdString());
    int position = 0;
    for (const QVariant& parameter : parameters)
        check(bindParameter(statement, ++position, parameter));
    check(position == sqlite3_bind_parameter_count(statement) ? SQLITE_OK : SQLITE_RANGE);
    return {*this, sql, statement};
}

int Database::run(const QByteArray& sql, const QVariantList& parameters)
{
    for (Rows rows = query(sql, parameters); rows.next();) {
    }
    return sqlite3_changes(m_handle.get());
}

Id Database::insert(const QByteArray& table, const ColumnValues& values)
{
    run("INSERT " + insertion(table, values), values.values());
    return sqlite3_last_insert_rowid(m_handle.get());
}

void Database::insertIfNew(const QByteArray& table, const ColumnValues& values)
{
    run("INSERT OR IGNORE " + insertion(table, values), values.values());
}

void Database::update(const QByteArray& table, Id row, const ColumnValues& values)
{
    run("UPDATE " + table + " SET " + values.columns().join(" = ?, ") + " = ? WHERE id = ?",
        values.values() + QVariantList{row});
}

qint64 Database::integer(const QByteArray& sql, const QVariantList& parameters)
{
    qint64 value = 0;
    if (Rows rows = query(sql, parameters); rows.next())
        rows.read(0, value);
    return value;
}

std::vector<Id> Database::ids(const QByteArray& sql, const QVariantList& parameters)
{
    std::vector<Id> found;
    for (Rows rows = query(sql, parameters); rows.next();)
        found.push_back(rows.get<Id>("id"));
    return found;
}

bool Database::inTransaction() const
{
    return sqlite3_get_autocommit(m_handle.get()) == 0;
}

void Database::transact(const std::function<void()>& work)
{
    const bool nested = inTransaction();
    run(nested ? "SAVEPOINT part" : "BEGIN IMMEDIATE");
    try {
        work();
        run(nested ? "RELEASE part" : "COMMIT");
    } catch (...) {
        // After some failures SQLite has rolled back already, and this one fails harmlessly.
        sqlite3_exec(m_handle.get(), nested ? "ROLLBACK TO part; RELEASE part" : "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

Database::Snapshot::Snapshot(Database& database) : m_database(database.inTransaction() ? nullptr : &database)
{
    if (!m_database)
        return;
    database.script("BEGIN");
    database.m_isInSnapshot = true;
}

Database::Snapshot::~Snapshot()
{
    if (!m_database)
        return;
    m_database->m_isInSnapshot = false;
    sqlite3_exec(m_database->m_handle.get(), "COMMIT", nullptr, nullptr, nullptr);
}

Database::ShortLockTimeout::ShortLockTimeout(Database& database) : m_database(database)
{
    m_database.setLockTimeout(briefMilliseconds);
}

Database::ShortLockTimeout::~ShortLockTimeout()
{
    m_database.setLockTimeout(busyMilliseconds);
}

Database::Interruptible::Interruptible(Database& database, std::stop_token stop)
    : m_handle(database.m_handle.get()), m_stop(std::move(stop))
{
    sqlite3_progress_handler(
        m_handle, 10'000, [](void* token) -> int { return static_cast<std::stop_token*>(token)->stop_requested(); },
        &m_stop);
}

Database::Interruptible::~Interruptible()
{
    sqlite3_progress_handler(m_handle, 0, nullptr, nullptr);
}

} // namespace nico
