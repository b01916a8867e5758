#pragma once

#include <QString>

#include <algorithm>
#include <cmath>
#include <vector>

namespace nico {

/// One answer or reading, and how far it moves a probability from that of a typical person: its SHAP value.
struct Factor {
    QString key;
    QString question;
    QString answer;
    double change;
};

inline void putLargestFirst(std::vector<Factor>& factors)
{
    std::ranges::stable_sort(factors, std::greater(), [](const Factor& factor) { return std::abs(factor.change); });
}

} // namespace nico
