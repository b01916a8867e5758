#pragma once

#include "core/base/crypto/secret.h"
#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/base/text/text.h"
#include "core/records/id.h"

#include <QDateTime>
#include <QHash>
#include <QVariantList>

#include <functional>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace nico {

class Database;

template <class T>
QVariant orNull(const std::optional<T>& value)
{
    return value ? QVariant(*value) : QVariant();
}

template <class Enum>
QVariant nameOrNull(const std::optional<Enum>& value)
{
    return value ? QVariant(qtNameOf(*value)) : QVariant();
}

inline QVariant idOrNull(Id id)
{
    return id == 0 ? QVariant() : QVariant(id);
}

/// The rows of a query. After `next`, each call takes the row's next column.
class Rows {
public:
    ~Rows();
    Q_DISABLE_COPY_MOVE(Rows)

    [[nodiscard]] bool next();

    qint64 integer();
    int whole() { return static_cast<int>(integer()); }
    bool flag() { return integer() != 0; }
    std::optional<double> number();
    std::optional<int> wholeOrNull() { return number(); }
    std::optional<bool> flagOrNull();
    QString text() { return toQt(view()); }
    QByteArray bytes();
    QDate date();
    /// Takes two columns: seconds since 1970 in UTC, and the offset from UTC.
    QDateTime moment();

    template <class Enum>
    std::optional<Enum> namedOrNull()
    {
        const std::string_view name = view();
        const auto value = fromName<Enum>(name);
        return value || name.empty() ? value : parseName<Enum>(toQt(name), ErrorKind::Storage);
    }

    template <class Enum>
    Enum named()
    {
        return namedOrNull<Enum>().value();
    }

    /// The whole row by its columns' names, with blobs in Base64.
    [[nodiscard]] Json toJson() const;

private:
    std::string_view view();
    friend class Database;
    Rows(Database& database, const QByteArray& sql, sqlite3_stmt* statement)
        : m_database(database), m_sql(sql), m_statement(statement)
    {
    }

    Database& m_database;
    QByteArray m_sql;
    sqlite3_stmt* m_statement;
    int m_column = 0;
};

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
    /// A `QDateTime` fills two parameters, as `Rows::moment` reads them.
    [[nodiscard]] Rows query(const QByteArray& sql, const QVariantList& parameters = {});
    /// Returns the number of rows changed.
    int run(const QByteArray& sql, const QVariantList& parameters = {});
    Id insert(const QByteArray& sql, const QVariantList& parameters);
    /// The first column of the first row, or 0.
    qint64 integer(const QByteArray& sql, const QVariantList& parameters = {});

    /// All of `work` or none of it. Calls can nest.
    void transact(const std::function<void()>& work);
    [[nodiscard]] bool inTransaction() const;

    /// A consistent copy in a new file, under the same key.
    void copyTo(const QString& path, const Secret& key, const Progress& progress = {});

    /// Closes the connection and opens it anew.
    void connect(const Secret& key);
    /// Until `connect`. Throws if another connection is open.
    void shutOthersOut();
    /// Encrypts all pages anew, in one transaction. SQLCipher 3 reports no failure of this, and would then write
    /// with the wrong key. So `connect` must follow, and shows which key the database has.
    void rekey(const Secret& key);
    /// Throws if a page or an index is damaged. Once it has been cancelled, the connection is of no use.
    void checkIntegrity(const Progress& progress);

    /// Writes the log into the database and cuts it to nothing, so that no page lingers there as it was before.
    void emptyLog();

    /// While one exists, all reading sees one state of the database, and is faster for it. Nothing may be written.
    class Snapshot {
    public:
        explicit Snapshot(Database& database);
        ~Snapshot();
        Q_DISABLE_COPY_MOVE(Snapshot)

    private:
        /// Null inside a transaction, which does the same.
        sqlite3* m_handle;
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
    class Impatient {
    public:
        explicit Impatient(Database& database);
        ~Impatient();
        Q_DISABLE_COPY_MOVE(Impatient)

    private:
        sqlite3* m_handle;
    };

private:
    friend class Rows;
    struct Closer {
        void operator()(sqlite3* handle) const;
    };
    void check(int status) const;
    void useKey(const char* pragma, const Secret& key);

    QString m_path;
    std::unique_ptr<sqlite3, Closer> m_handle;
    /// Prepared statements that are not in use.
    QMultiHash<QByteArray, sqlite3_stmt*> m_idle;
};

} // namespace nico
