#include "core/study/data/row_hashes.h"

#include "core/base/text/text.h"

#include <bit>

namespace nico {
namespace {

std::uint64_t hashText(const QString& text)
{
    std::uint64_t hash = 1;
    for (const QChar character : folded(text))
        hash = scrambled(hash + character.unicode());
    return hash;
}

/// In single precision, so that a file saved anew with fewer digits still matches.
std::uint64_t hashNumber(double value)
{
    return std::isnan(value) ? 0 : scrambled(1 + std::bit_cast<std::uint32_t>(static_cast<float>(value + 0.0)));
}

} // namespace

std::uint64_t scrambled(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31);
}

RowHashes hashRows(const std::vector<const Column*>& columns, const std::vector<int>& rows)
{
    RowHashes hashes(rows.size());
    for (const Column* column : columns) {
        RowHashes ofLabels(column->labels.size());
        std::ranges::transform(column->labels, ofLabels.begin(), [](const QString& label) {
            bool isNumber = false;
            const double number = label.toDouble(&isNumber);
            return isNumber ? hashNumber(number) : hashText(label);
        });
        const std::uint64_t name = hashText(nameKey(column->name));
        for (int i = 0; i < sizeOf(rows); ++i) {
            const double value = column->values[rows[i]];
            const bool isLabel = column->hasLabels() && !std::isnan(value);
            hashes[i] += scrambled(name + (isLabel ? ofLabels[static_cast<int>(value)] : hashNumber(value)));
        }
    }
    return hashes;
}

RowHashes hashWholeRows(const Table& table, const std::vector<int>& rows)
{
    std::vector<const Column*> columns(table.columns.size());
    std::ranges::transform(table.columns, columns.begin(), [](const Column& column) { return &column; });
    return hashRows(columns, rows);
}

} // namespace nico
