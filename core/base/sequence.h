#pragma once

#include <algorithm>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

namespace nico {

/// Sizes and indices are `int` throughout; the input limits keep them in range.
template <class Range>
constexpr int sizeOf(const Range& range)
{
    return static_cast<int>(std::size(range));
}

/// 0, 1, ..., count - 1.
inline std::vector<int> indices(int count)
{
    std::vector<int> result(count);
    std::iota(result.begin(), result.end(), 0);
    return result;
}

template <class Predicate>
std::vector<int> indicesWhere(int count, const Predicate& holds)
{
    std::vector<int> result;
    for (int i = 0; i < count; ++i)
        if (holds(i))
            result.push_back(i);
    return result;
}

template <class T>
std::vector<T> pick(const std::vector<T>& values, const std::vector<int>& positions)
{
    std::vector<T> result;
    result.reserve(positions.size());
    for (const int position : positions)
        result.push_back(values[position]);
    return result;
}

template <class T>
std::vector<T> reversed(const std::vector<T>& values)
{
    return {values.rbegin(), values.rend()};
}

/// The position of `value`, or -1.
template <class Range, class T>
int indexOf(const Range& range, const T& value)
{
    const auto found = std::find(std::begin(range), std::end(range), value);
    return found == std::end(range) ? -1 : static_cast<int>(found - std::begin(range));
}

template <class Range, class T>
bool contains(const Range& range, const T& value)
{
    return indexOf(range, value) >= 0;
}

/// The position of the first largest value.
template <class Range>
int argMax(const Range& range)
{
    return static_cast<int>(std::max_element(std::begin(range), std::end(range)) - std::begin(range));
}

/// Moves the values that pass to the front, in order and with no branch to mispredict. Returns how many passed.
template <class T, class Predicate>
size_t partitionInOrder(std::span<T> values, std::span<T> spare, const Predicate& passes)
{
    size_t front = 0, back = 0;
    for (const T value : values) {
        const bool passed = passes(value);
        values[front] = spare[back] = value;
        front += passed;
        back += !passed;
    }
    std::copy_n(spare.begin(), back, values.begin() + front);
    return front;
}

/// How often each of 0 ... kinds - 1 occurs.
inline std::vector<int> tally(const std::vector<int>& codes, int kinds)
{
    std::vector<int> counts(kinds);
    for (const int code : codes)
        ++counts[code];
    return counts;
}

/// The positions that hold each code, for the codes that occur, in ascending order of code.
inline std::vector<std::vector<int>> groupsOf(const std::vector<int>& codes)
{
    std::vector<std::vector<int>> groups(codes.empty() ? 0 : codes[argMax(codes)] + 1);
    for (int i = 0; i < sizeOf(codes); ++i)
        groups[codes[i]].push_back(i);
    std::erase_if(groups, [](const auto& group) { return group.empty(); });
    return groups;
}

} // namespace nico
