#pragma once

#include "core/records/id.h"
#include "core/records/vitals.h"
#include "core/store/sql/rows.h"

namespace nico {

// Each kind of record names its columns once, in a `mapColumns`. One of these two then reads or writes them.

class ColumnReader {
public:
    explicit ColumnReader(const Rows& row) : m_row(row) {}

    template <class T>
    void operator()(const char* column, T& field) const
    {
        field = m_row.get<T>(column);
    }
    void operator()(const char* stem, QDateTime& field) const { field = m_row.moment(stem); }

    /// Another row's id, with NULL for none.
    void reference(const char* column, Id& field) const { field = m_row.get<Id>(column); }

    template <class T, class Format, class Parse>
    void asText(const char* column, T& field, const Format&, const Parse& parse) const
    {
        field = parse(m_row.get<QString>(column));
    }

    void pressure(std::optional<BloodPressure>& field) const
    {
        if (const auto systolic = m_row.get<std::optional<int>>("systolic"))
            field = {.systolic = *systolic, .diastolic = m_row.get<int>("diastolic")};
    }

    /// What the database sets, or a join adds.
    template <class T>
    void readOnly(const char* column, T& field) const
    {
        (*this)(column, field);
    }

    /// What is stored only to be searched.
    template <class Derive>
    void writeOnly(const char*, const Derive&) const
    {
    }

private:
    const Rows& m_row;
};

class ColumnWriter {
public:
    explicit ColumnWriter(ColumnValues& values) : m_values(values) {}

    template <class T>
    void operator()(const char* column, const T& field) const
    {
        m_values.set(column, field);
    }

    void reference(const char* column, Id field) const
    {
        m_values.set(column, field == 0 ? std::nullopt : std::optional(field));
    }

    template <class T, class Format, class Parse>
    void asText(const char* column, const T& field, const Format& format, const Parse&) const
    {
        m_values.set(column, format(field));
    }

    void pressure(const std::optional<BloodPressure>& field) const
    {
        m_values.set("systolic", field ? QVariant(field->systolic) : QVariant());
        m_values.set("diastolic", field ? QVariant(field->diastolic) : QVariant());
    }

    template <class T>
    void readOnly(const char*, const T&) const
    {
    }

    template <class Derive>
    void writeOnly(const char* column, const Derive& derive) const
    {
        m_values.set(column, derive());
    }

private:
    ColumnValues& m_values;
};

} // namespace nico
