#pragma once

// Lets Qt's text and optional values pass into and out of JSON.
#include "core/base/json.h"
#include "core/base/text/text.h"

#include <nlohmann/json.hpp>

template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(nico::Json& json, const QString& text) { json = text.toStdString(); }
    static void from_json(const nico::Json& json, QString& text)
    {
        text = json.is_null() ? QString() : QString::fromStdString(json.get<std::string>());
    }
};

template <>
struct nlohmann::adl_serializer<QStringList> {
    static void to_json(nico::Json& json, const QStringList& texts) { json = std::vector(texts.begin(), texts.end()); }
    static void from_json(const nico::Json& json, QStringList& texts)
    {
        const auto stored = json.get<std::vector<QString>>();
        texts = {stored.begin(), stored.end()};
    }
};

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(nico::Json& json, const std::optional<T>& value)
    {
        json = value ? nico::Json(*value) : nico::Json();
    }
};

namespace nico {

inline Json orNullText(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

/// Reads null as a missing value.
inline double numberIn(const Json& json)
{
    return json.is_null() ? std::numeric_limits<double>::quiet_NaN() : json.get<double>();
}

} // namespace nico
