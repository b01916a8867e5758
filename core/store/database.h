#pragma once

#include "core/clinic/id.h"
#include "core/store/secret.h"
#include "core/text/text.h"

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
    QString text() { return QString::fromUtf8(bytes()); }
    QByteArray bytes();
    QDate date() { return QDate::fromString(text(), Qt::ISODate); }
    /// Takes two columns: seconds since 1970 in UTC, and the offset from UTC.
    QDateTime moment();
    template <class Enum>
    Enum named()
    {
        return parseName<Enum>(text(), ErrorKind::Storage);
    }

private:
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
    void copyTo(const QString& path, const Secret& key);

private:
    friend class Rows;
    struct Closer {
        void operator()(sqlite3* handle) const;
    };
    void check(int status) const;

    QString m_path;
    std::unique_ptr<sqlite3, Closer> m_handle;
    /// Prepared statements that are not in use.
    QMultiHash<QByteArray, sqlite3_stmt*> m_idle;
};

} // namespace nico
