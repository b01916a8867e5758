#include "core/store/sql/rows.h"

#include "core/base/text/json_text.h"
#include "core/store/sql/database.h"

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
    const int status = sqlite3_step(m_statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_database.check(status);
    // Not before the first step, which may prepare the statement anew.
    if (status == SQLITE_ROW && m_columns.empty())
        for (int position = 0; position < sqlite3_column_count(m_statement); ++position)
            m_columns.emplace_back(sqlite3_column_name(m_statement, position));
    return status == SQLITE_ROW;
}

int Rows::positionOf(std::string_view column) const
{
    for (size_t tried = 0; tried < m_columns.size(); ++tried) {
        const size_t position = m_nextColumn < m_columns.size() ? m_nextColumn : 0;
        m_nextColumn = position + 1;
        if (m_columns[position] == column)
            return static_cast<int>(position);
    }
    throw std::logic_error("There is no column " + std::string(column) + " in: " + m_sql.toStdString());
}

bool Rows::isNull(int position) const
{
    return sqlite3_column_type(m_statement, position) == SQLITE_NULL;
}

std::string_view Rows::bytesAt(int position) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, position));
    return {data, static_cast<size_t>(sqlite3_column_bytes(m_statement, position))};
}

void Rows::read(int position, qint64& value) const
{
    value = sqlite3_column_int64(m_statement, position);
}

void Rows::read(int position, double& value) const
{
    value = isNull(position) ? std::numeric_limits<double>::quiet_NaN() : sqlite3_column_double(m_statement, position);
}

void Rows::read(int position, int& value) const
{
    value = sqlite3_column_int(m_statement, position);
}

void Rows::read(int position, bool& value) const
{
    value = sqlite3_column_int(m_statement, position) != 0;
}

void Rows::read(int position, QByteArray& value) const
{
    const std::string_view stored = bytesAt(position);
    value = QByteArray(stored.data(), static_cast<qsizetype>(stored.size()));
}

QDateTime Rows::moment(const char* stem) const
{
    const auto seconds = get<std::optional<qint64>>((std::string(stem) + "_at").c_str());
    const int offset = get<int>((std::string(stem) + "_offset").c_str());
    return seconds ? QDateTime::fromSecsSinceEpoch(*seconds, Qt::OffsetFromUTC, offset) : QDateTime();
}

Json Rows::toJson() const
{
    Json row;
    for (const std::string_view column : m_columns) {
        Json& value = row[column];
        switch (sqlite3_column_type(m_statement, positionOf(column))) {
        case SQLITE_INTEGER:
            value = get<qint64>(column.data());
            break;
        case SQLITE_FLOAT:
            value = get<double>(column.data());
            break;
        case SQLITE_TEXT:
            value = get<QString>(column.data());
            break;
        case SQLITE_BLOB:
            value = get<QByteArray>(column.data()).toBase64().toStdString();
            break;
        default:
            break;
        }
    }
    return row;
}

ColumnValues& ColumnValues::set(const char* stem, const QDateTime& moment)
{
    m_columns << stem + QByteArray("_at") << stem + QByteArray("_offset");
    if (moment.isValid())
        m_values << moment.toSecsSinceEpoch() << moment.offsetFromUtc();
    else
        m_values << QVariant() << QVariant();
    return *this;
}

} // namespace nico
