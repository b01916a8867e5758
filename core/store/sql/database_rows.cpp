#include "core/store/sql/database.h"

#include <nlohmann/json.hpp>

#include <sqlite3.h>

namespace nico {

Rows::~Rows()
{
    sqlite3_reset(m_statement);
    sqlite3_clear_bindings(m_statement);
    m_database.m_idle.insert(m_sql, m_statement);
}

bool Rows::next()
{
    m_column = 0;
    const int status = sqlite3_step(m_statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_database.check(status);
    return status == SQLITE_ROW;
}

qint64 Rows::integer()
{
    return sqlite3_column_int64(m_statement, m_column++);
}

std::optional<double> Rows::number()
{
    const int column = m_column++;
    if (sqlite3_column_type(m_statement, column) == SQLITE_NULL)
        return std::nullopt;
    return sqlite3_column_double(m_statement, column);
}

std::optional<bool> Rows::flagOrNull()
{
    const auto value = number();
    return value ? std::optional(*value != 0) : std::nullopt;
}

std::string_view Rows::view()
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, m_column));
    return {data, static_cast<size_t>(sqlite3_column_bytes(m_statement, m_column++))};
}

QByteArray Rows::bytes()
{
    const std::string_view stored = view();
    return {stored.data(), static_cast<qsizetype>(stored.size())};
}

QDate Rows::date()
{
    return QDate::fromString(text(), Qt::ISODate);
}

Json Rows::toJson() const
{
    Json row;
    for (int column = 0; column < sqlite3_column_count(m_statement); ++column) {
        Json& value = row[sqlite3_column_name(m_statement, column)];
        const int type = sqlite3_column_type(m_statement, column);
        if (type == SQLITE_INTEGER) {
            value = sqlite3_column_int64(m_statement, column);
        } else if (type == SQLITE_FLOAT) {
            value = sqlite3_column_double(m_statement, column);
        } else if (type != SQLITE_NULL) {
            const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
            const QByteArray stored(data, sqlite3_column_bytes(m_statement, column));
            value = (type == SQLITE_BLOB ? stored.toBase64() : stored).toStdString();
        }
    }
    return row;
}

QDateTime Rows::moment()
{
    const auto seconds = number();
    const int offset = whole();
    return seconds ? QDateTime::fromSecsSinceEpoch(static_cast<qint64>(*seconds), Qt::OffsetFromUTC, offset)
                   : QDateTime();
}

} // namespace nico
