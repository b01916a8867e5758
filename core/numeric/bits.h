#pragma once

#include <bit>
#include <cstdint>

namespace nico {

/// The lowest 1 to 64 bits set.
constexpr std::uint64_t lowBits(int count)
{
    return ~std::uint64_t() >> (64 - count);
}

/// Visits the position of each set bit, from the lowest up.
template <class Visit>
void forEachBit(std::uint64_t bits, const Visit& visit)
{
    for (; bits != 0; bits &= bits - 1)
        visit(std::countr_zero(bits));
}

} // namespace nico
