#pragma once

#include "core/base/json.h"
#include "core/study/data/row_hashes.h"

#include <QByteArray>

namespace nico {

/// A Bloom filter of the rows that a model learned from. It tells whether a table repeats them, and gives none back.
class RowSketch {
public:
    /// Empty where different people have equal rows so often that a match would say little.
    static std::optional<RowSketch> of(const RowHashes& rows, const std::vector<int>& people);

    /// How many of the rows are in it; 0 if no more are than new people would have by chance.
    [[nodiscard]] int recognised(const RowHashes& rows) const;

    [[nodiscard]] Json toJson() const;
    static RowSketch fromJson(const Json& json);

private:
    QByteArray m_bits;
    /// That a new person's row is among them.
    double m_chance = 0;
};

} // namespace nico
