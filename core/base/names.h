#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace nico {

/// Specialise with the stable names of an enum's values, in order. They are used in files and on the command line.
template <class Enum>
inline constexpr std::array<std::string_view, 0> namesOf{};

template <class... Names>
constexpr auto nameList(Names... names)
{
    return std::array<std::string_view, sizeof...(names)>{names...};
}

template <class Enum>
constexpr std::string_view nameOf(Enum value)
{
    return namesOf<Enum>[static_cast<size_t>(value)];
}

template <class Enum>
constexpr auto valuesOf()
{
    std::array<Enum, namesOf<Enum>.size()> values{};
    for (size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<Enum>(i);
    return values;
}

template <class Enum>
constexpr std::optional<Enum> fromName(std::string_view name)
{
    for (const Enum value : valuesOf<Enum>())
        if (nameOf(value) == name)
            return value;
    return std::nullopt;
}

/// An array with one element for each value of an enum.
template <class Enum, class T>
struct PerValue : std::array<T, namesOf<Enum>.size()> {
    constexpr T& operator[](Enum key) { return this->data()[static_cast<size_t>(key)]; }
    constexpr const T& operator[](Enum key) const { return this->data()[static_cast<size_t>(key)]; }
};

} // namespace nico
