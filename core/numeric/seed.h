#pragma once

#include <cstdint>

namespace nico {

using Seed = std::uint32_t;

/// An independent seed for one part of a job, so that results do not depend on which thread runs first.
constexpr Seed seedFor(Seed seed, int part)
{
    std::uint64_t mixed = (std::uint64_t{seed} << 32 | static_cast<std::uint32_t>(part)) + 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL;
    return static_cast<Seed>(mixed >> 32);
}

} // namespace nico
