#include "core/table/readers/summary_rows.h"

#include "core/numeric/summary.h"
#include "core/table/cell_values.h"
#include "core/table/vocabulary.h"

namespace nico {
namespace {

double numberIn(std::string_view cell)
{
    return parseNumber(cell, cell.find(',') == cell.npos || cell.find('.') != cell.npos ? '.' : ',')
        .value_or(missingValue);
}

/// A row of numbers after a label, which may be empty.
struct Candidate {
    const CellGrid& grid;
    std::span<const int> above;
    int row;

    [[nodiscard]] int labelColumn() const
    {
        const auto filled =
            indicesWhere(grid.width(row), [&](int column) { return !isMissingCell(grid.cell(row, column)); });
        return filled.empty() || isNumberCell(grid.cell(row, filled[0])) ? 0 : filled[0];
    }

    [[nodiscard]] bool hasTheShape() const
    {
        const int first = labelColumn();
        const std::string_view label = grid.cell(row, first);
        for (int column = first + 1; column < grid.width(row); ++column)
            if (!isMissingCell(grid.cell(row, column)) && !isNumberCell(grid.cell(row, column)))
                return false;
        return !hasDigit(label) &&
               std::ranges::none_of(above, [&](int other) { return grid.cell(other, first) == label; });
    }

    [[nodiscard]] bool isCalledSo() const
    {
        // Translators: the labels of a row of totals.
        static const Vocabulary labels(QT_TR_NOOP("total, totals, sum, mean, average; grand"));
        return labels.covers(toQt(grid.cell(row, labelColumn())));
    }

    /// Whatever its label's language: that stands among ids or dates, and the numbers work out.
    [[nodiscard]] bool worksOut() const
    {
        const int first = labelColumn();
        if (!std::ranges::all_of(above, [&](int other) { return hasDigit(grid.cell(other, first)); }))
            return false;
        int numbers = 0, matches = 0;
        for (int column = first + 1; column < grid.width(row); ++column) {
            numbers += isNumberCell(grid.cell(row, column));
            matches += isNumberCell(grid.cell(row, column)) && isStatisticOf(column);
        }
        return numbers > 0 && 2 * matches > numbers;
    }

private:
    static bool hasDigit(std::string_view cell) { return cell.find_first_of("0123456789") != cell.npos; }

    [[nodiscard]] bool isStatisticOf(int column) const
    {
        std::vector<double> values;
        for (const int other : above)
            values.push_back(numberIn(grid.cell(other, column)));
        const Summary summary = summarise(values);
        const std::string_view cell = grid.cell(row, column);
        const size_t mark = cell.find_last_of(".,");
        const double rounding =
            0.51 * std::pow(0.1, mark == cell.npos ? 0 : std::min<size_t>(cell.size() - mark - 1, 6));
        return summary.lowest < summary.highest &&
               std::ranges::any_of(std::array{summary.mean, summary.sd, summary.mean * summary.count},
                                   [&](double statistic) { return std::abs(statistic - numberIn(cell)) <= rounding; });
    }
};

} // namespace

int countSummaryRows(const CellGrid& grid, const std::vector<int>& rows)
{
    constexpr int mostSummaryRows = 10;
    const auto candidate = [&](int count, int blockSize) {
        return Candidate{grid, std::span(rows).first(rows.size() - blockSize), rows[rows.size() - count]};
    };
    int found = 0;
    // One row that is surely a summary vouches for those of its shape below it.
    for (int count = 1; count <= std::min(mostSummaryRows, sizeOf(rows) - 1) && candidate(count, count).hasTheShape();
         ++count) {
        const auto worksOut = [&](int member) { return candidate(member + 1, count).worksOut(); };
        if (candidate(count, count).isCalledSo() || std::ranges::any_of(indices(count), worksOut))
            found = count;
    }
    return found;
}

} // namespace nico
