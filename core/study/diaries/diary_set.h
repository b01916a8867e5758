#pragma once

#include "core/numeric/forecast/series.h"
#include "core/study/data/source.h"

namespace nico {

inline constexpr int longestDiaryDays = 30 * 366;

/// Many people's diaries, from a table, a clinic or a simulation.
struct DiarySet {
    QString name;
    bool simulated = false;
    /// The days are `dayNumber`s, and otherwise the file's own numbers.
    bool hasDates = false;
    /// One empty name for a file that names nobody.
    QStringList people;
    std::vector<CountSeries> diaries;
    QStringList notes;
};

/// SIMULATED: twelve weeks of steady, tapering, quitting and relapsing smokers in equal numbers.
DiarySet exampleDiaries();

} // namespace nico
