#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>

/// The library would cast any number to an int, which is undefined for one out of range. Such a number is read as
/// the lowest int, which no count or index passes for.
template <>
struct nlohmann::adl_serializer<int> {
    static void to_json(auto& json, int value) { json = std::int64_t{value}; }
    static void from_json(const auto& json, int& value)
    {
        const auto number = json.template get<double>();
        value = number >= INT32_MIN && number <= INT32_MAX ? static_cast<int>(number) : INT32_MIN;
    }
};

namespace nico {

/// Keeps keys in the order written, and writes NaN as null.
using Json = nlohmann::ordered_json;

} // namespace nico
