#pragma once

#include "core/base/crypto/secret.h"
#include "core/base/progress.h"
#include "core/records/id.h"
#include "core/store/sql/rows.h"

#include <QDateTime>
#include <QHash>
#include <QVariantList>

#include <functional>
#include <memory>

struct sqlite3;

namespace nico {

/// One connection to an encrypted database, for one thread at a time. Every failure throws `Error`.
class Database {
public:
    enum class Mode { Open, Create };

    /// Refuses to work unless the library is SQLCipher. Opening changes nothing in the file.
    Database(const QString& path, const Secret& key, Mode mode = Mode::Open);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Several statements with no parameters.
    void script(const QByteArray& sql);

    [[nodiscard]] Rows query(const QByteArray& sql, const QVariantList& parameters = {});
    /// Returns the number of rows changed.
    int run(const QByteArray& sql, const QVariantList& parameters = {});
    /// Returns the new row's id.
    Id insert(const QByteArray& table, const ColumnValues& values);
    /// The same, but it does nothing if the row's key is taken.
    void insertIfNew(const QByteArray& table, const ColumnValues& values);
    void update(const QByteArray& table, Id row, const ColumnValues& values);
    /// The first column of the first row, or 0.
    qint64 integer(const QByteArray& sql, const QVariantList& parameters = {});

    /// The column `id` of each row.
    std::vector<Id> ids(const QByteArray& sql, const QVariantList& parameters = {});
    /// How many it has run so far.
    [[nodiscard]] int statementCount() const { return m_statementCount; }

    /// All of `work` or none of it. Calls can nest.
    void transact(const std::function<void()>& work);
    [[nodiscard]] bool inTransaction() const;

    /// A consistent copy in a new file, under the same key.
    void copyTo(const QString& path, const Secret& key, const Progress& progress = {});

    /// Closes the connection and opens it anew. If the disk has no room for the memory that connections share, this one
    /// does without, and keeps all others out.
    void connect(const Secret& key);
    [[nodiscard]] bool isWithoutSharedMemory() const { return m_isWithoutSharedMemory; }
    /// Until `connect`. Throws if another connection is open.
    void shutOthersOut();
    /// Encrypts all pages anew, in one transaction. SQLCipher 3 reports no failure of this, and would then write
    /// with the wrong key. So `connect` must follow, and shows which key the database has.
    void rekey(const Secret& key);
    /// Throws if a page or an index is damaged. Once it has been cancelled, the connection is of no use.
    void checkIntegrity(const Progress& progress);

    /// Writes the log into the database and cuts it to nothing, so that no page lingers there as it was before.
    void emptyLog();

    /// Called before `ErrorKind::Damaged` is thrown, unless that may only mean a wrong key.
    std::function<void()> onDamage;

    /// While one exists, all reading sees one state of the database, and is faster for it. Writing throws.
    class Snapshot {
    public:
        explicit Snapshot(Database& database);
        ~Snapshot();
        Q_DISABLE_COPY_MOVE(Snapshot)

    private:
        /// Null inside a transaction, which does the same.
        Database* m_database;
    };

    /// While one exists, a request to stop cancels even a single long statement.
    class Interruptible {
    public:
        Interruptible(Database& database, std::stop_token stop);
        ~Interruptible();
        Q_DISABLE_COPY_MOVE(Interruptible)

    private:
        sqlite3* m_handle;
        std::stop_token m_stop;
    };

    /// While one exists, a write fails after a moment if another connection is writing, and does not wait its turn.
    class ShortLockTimeout {
    public:
        explicit ShortLockTimeout(Database& database);
        ~ShortLockTimeout();
        Q_DISABLE_COPY_MOVE(ShortLockTimeout)

    private:
        Database& m_database;
    };

private:
    friend class Rows;
    struct HandleDeleter {
        void operator()(sqlite3* handle) const;
    };
    void open(const Secret& key);
    void setLockTimeout(int milliseconds);
    void check(int status) const;
    void useKey(const char* pragma, const Secret& key);

    QString m_path;
    std::unique_ptr<sqlite3, HandleDeleter> m_handle;
    /// Prepared statements that are not in use.
    QMultiHash<QByteArray, sqlite3_stmt*> m_idle;
    /// It outlasts the handle, which `connect` replaces.
    int m_lockMilliseconds;
    int m_statementCount = 0;
    bool m_isInSnapshot = false;
    bool m_isWithoutSharedMemory = false;
};

} // namespace nico
