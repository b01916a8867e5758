#pragma once

#include "core/records/vitals.h"
#include "core/study/severity/level.h"

namespace nico {

struct Profile {
    double mean;
    double sd;
};

/// The three measures that paper A (Bascil and Iscanli 2025, Table 1) gives by class.
inline constexpr std::array profiledVitals{Vital::Spo2, Vital::Pulse, Vital::Respiration};

/// Smokers were measured 1 to 2 minutes after a cigarette.
constexpr Profile publishedProfile(Vital vital, Level level)
{
    constexpr std::array<PerValue<Level, Profile>, profiledVitals.size()> table{{
        {{{{98.1, 1.3}, {95.2, 2.9}, {91.8, 4.7}, {87.1, 6.4}}}},
        {{{{79.8, 8.2}, {92.4, 10.1}, {104.9, 12.3}, {118.3, 14.8}}}},
        {{{{16.8, 2.9}, {20.2, 4.1}, {24.3, 6.2}, {27.9, 8.7}}}},
    }};
    return table.at(static_cast<size_t>(vital))[level];
}

/// How the paper's 123 people divide: it states the 40, and the rest follows from the row counts in its results.
inline constexpr PerValue<Level, int> publishedPeople{{40, 26, 42, 15}};

} // namespace nico
