#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace nico {

/// Empty, NA, n/a, NaN, null, a dot, dashes, a question mark or a spreadsheet's error.
bool isMissingCell(std::string_view text);

/// A finite number with this decimal mark. Thousands may be grouped by the other mark, a space or an apostrophe.
std::optional<double> parseNumber(std::string_view text, char decimalMark);

struct ShortNumber {
    double value = std::numeric_limits<double>::quiet_NaN();
    bool hasMark = false;
};

/// The same, quickly, for the usual case of a few digits with perhaps a minus and the mark. Otherwise its value is NaN.
inline ShortNumber parseShortNumber(std::string_view text, char decimalMark)
{
    // So many digits and their power of ten are both exact, so the quotient is rounded correctly.
    constexpr size_t maxDigits = 15;
    const bool isNegative = text.starts_with('-');
    if (isNegative)
        text.remove_prefix(1);
    if (text.empty() || text.size() > maxDigits || text.back() == decimalMark)
        return {};
    // The scale stays 0 until the decimal mark.
    std::int64_t digits = 0, scale = 0;
    for (const char byte : text) {
        if (byte >= '0' && byte <= '9') {
            digits = 10 * digits + (byte - '0');
            scale *= 10;
        } else if (byte == decimalMark && scale == 0) {
            scale = 1;
        } else {
            return {};
        }
    }
    const double value = static_cast<double>(digits) / static_cast<double>(std::max<std::int64_t>(scale, 1));
    return {.value = isNegative ? -value : value, .hasMark = scale > 0};
}

/// With either decimal mark.
bool isNumberCell(std::string_view text);

} // namespace nico
