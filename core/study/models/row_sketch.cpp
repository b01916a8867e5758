#include "core/study/models/row_sketch.h"

#include "core/base/text/json_text.h"
#include "core/numeric/learn/stored.h"

#include <unordered_map>

namespace nico {
namespace {

/// Together they let one strange row in 300 pass for a known one.
constexpr int bitsPerRow = 12, probes = 8;
constexpr double falseMatches = 0.0032;

/// The byte and the mask of one of a row's bits.
std::pair<qsizetype, int> placeOf(std::uint64_t row, int probe, const QByteArray& bits)
{
    const std::uint64_t place = scrambled(row + probe) % (8 * bits.size());
    return {static_cast<qsizetype>(place / 8), 1 << (place % 8)};
}

} // namespace

std::optional<RowSketch> RowSketch::of(const RowHashes& rows, const std::vector<int>& people)
{
    constexpr int several = -1;
    constexpr double tooCommon = 0.2;
    std::unordered_map<std::uint64_t, int> owners;
    for (int i = 0; i < sizeOf(rows); ++i)
        if (int& owner = owners.try_emplace(rows[i], people[i]).first->second; owner != people[i])
            owner = several;
    RowSketch sketch;
    sketch.m_chance =
        1.0 * std::ranges::count_if(rows, [&](std::uint64_t row) { return owners[row] == several; }) / sizeOf(rows);
    if (sketch.m_chance > tooCommon)
        return std::nullopt;
    sketch.m_bits.fill(0, std::max(sizeOf(owners), 64) * bitsPerRow / 8);
    for (const std::uint64_t row : rows) {
        for (int probe = 0; probe < probes; ++probe) {
            const auto [byte, mask] = placeOf(row, probe, sketch.m_bits);
            sketch.m_bits[byte] = static_cast<char>(sketch.m_bits[byte] | mask);
        }
    }
    return sketch;
}

int RowSketch::recognised(const RowHashes& rows) const
{
    const auto allProbes = indices(probes);
    const auto holds = [&](std::uint64_t row) {
        return std::ranges::all_of(allProbes, [&](int probe) {
            const auto [byte, mask] = placeOf(row, probe, m_bits);
            return (m_bits[byte] & mask) != 0;
        });
    };
    // A person's rows may repeat, and would then match together.
    RowHashes distinct = rows;
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    const double expected = sizeOf(distinct) * (m_chance + falseMatches);
    const bool isBeyondChance = std::ranges::count_if(distinct, holds) > 2 * expected + 4 * std::sqrt(expected) + 3;
    return isBeyondChance ? static_cast<int>(std::ranges::count_if(rows, holds)) : 0;
}

Json RowSketch::toJson() const
{
    return {{"chance", m_chance}, {"bits", m_bits.toBase64().toStdString()}};
}

RowSketch RowSketch::fromJson(const Json& json)
{
    const bool isWhole =
        json.contains("chance") && json["chance"].is_number() && json.contains("bits") && json["bits"].is_string();
    requireIntact(isWhole, "training_rows");
    RowSketch sketch;
    sketch.m_chance = json["chance"];
    sketch.m_bits = QByteArray::fromBase64(QByteArray::fromStdString(json["bits"]));
    requireIntact(!sketch.m_bits.isEmpty(), "training_rows");
    return sketch;
}

} // namespace nico
