#pragma once

#include <optional>
#include <string_view>

namespace nico {

/// Empty, NA, n/a, NaN, null, a dot, dashes, a question mark or a spreadsheet's error.
bool isMissingCell(std::string_view text);

/// A finite number with this decimal mark. Thousands may be grouped by the other mark, a space or an apostrophe.
std::optional<double> parseNumber(std::string_view text, char decimalMark);

/// With either decimal mark.
bool isNumberCell(std::string_view text);

} // namespace nico
