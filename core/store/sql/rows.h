#pragma once

#include "core/base/json.h"
#include "core/base/text/text.h"

#include <QDateTime>
#include <QVariant>

struct sqlite3_stmt;

namespace nico {

class Database;

/// The rows of a query, read by their columns' names.
class Rows {
public:
    ~Rows();
    Q_DISABLE_COPY_MOVE(Rows)

    [[nodiscard]] bool next();

    /// NULL is an empty optional, a NaN, or else the type's empty value. An enum is stored by its name.
    template <class T>
    [[nodiscard]] T get(const char* column) const
    {
        T value{};
        read(positionOf(column), value);
        return value;
    }
    /// From two columns: X_at in seconds since 1970 in UTC, and X_offset in seconds east of UTC.
    [[nodiscard]] QDateTime moment(const char* stem) const;

    /// The whole row, with blobs in Base64.
    [[nodiscard]] Json toJson() const;

private:
    friend class Database;
    Rows(Database& database, QByteArray sql, sqlite3_stmt* statement)
        : m_database(database), m_sql(std::move(sql)), m_statement(statement)
    {
    }

    [[nodiscard]] int positionOf(std::string_view column) const;
    [[nodiscard]] bool isNull(int position) const;
    [[nodiscard]] std::string_view bytesAt(int position) const;

    void read(int position, qint64& value) const;
    void read(int position, double& value) const;
    void read(int position, int& value) const;
    void read(int position, bool& value) const;
    void read(int position, QString& value) const { value = toQt(bytesAt(position)); }
    void read(int position, QByteArray& value) const;
    void read(int position, QDate& value) const { value = QDate::fromString(toQt(bytesAt(position)), Qt::ISODate); }

    template <class Enum>
    void read(int position, Enum& value) const
        requires std::is_enum_v<Enum>
    {
        const auto known = fromName<Enum>(bytesAt(position));
        value = known ? *known : parseName<Enum>(toQt(bytesAt(position)), ErrorKind::Storage);
    }

    template <class T>
    void read(int position, std::optional<T>& value) const
    {
        if (!isNull(position))
            read(position, value.emplace());
    }

    Database& m_database;
    QByteArray m_sql;
    sqlite3_stmt* m_statement;
    std::vector<std::string_view> m_columns;
    /// Columns are mostly read in their order, so the search for a name begins after the last one.
    mutable size_t m_nextColumn = 0;
};

/// Values to write, by their columns' names, in the forms that `Rows` reads.
class ColumnValues {
public:
    template <class T>
    ColumnValues& set(const char* column, const T& value)
    {
        m_columns << column;
        m_values << toParameter(value);
        return *this;
    }
    ColumnValues& set(const char* stem, const QDateTime& moment);

    [[nodiscard]] const QByteArrayList& columns() const { return m_columns; }
    [[nodiscard]] const QVariantList& values() const { return m_values; }

private:
    template <class T>
    static QVariant toParameter(const T& value)
    {
        if constexpr (std::is_enum_v<T>)
            return qtNameOf(value);
        else
            return QVariant(value);
    }
    template <class T>
    static QVariant toParameter(const std::optional<T>& value)
    {
        return value ? toParameter(*value) : QVariant();
    }

    QByteArrayList m_columns;
    QVariantList m_values;
};

} // namespace nico
