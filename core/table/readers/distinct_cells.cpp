#include "core/table/readers/distinct_cells.h"

namespace nico {

void DistinctCells::add(std::string_view cell)
{
    int& number = m_numbers[QByteArrayView(cell)];
    if (number == 0) {
        texts.push_back(cell);
        number = sizeOf(texts);
    }
    indexOfRow.push_back(number - 1);
}

} // namespace nico
