#pragma once

#include "core/base/names.h"

#include <QString>

namespace nico {

/// Paper A's four classes. Non-smoker comes from the smoking status, since a smoker can score 0 on the FTND.
enum class Level { NonSmoker, Light, Moderate, Heavy };
template <>
inline constexpr auto namesOf<Level> = nameList("non-smoker", "light", "moderate", "heavy");

QString labelOf(Level level);

/// The level that a class in someone's table stands for: also "none", "low", "medium", "high" and the like.
std::optional<Level> levelNamed(const QString& name);

inline constexpr int highestFtnd = 10;

/// Where the FTND total is cut into levels. No standard fixes this, so a clinic can change it.
struct Banding {
    int moderateFrom = 4;
    int heavyFrom = 7;

    [[nodiscard]] Level levelOf(int total) const;
    /// "light 0–3, moderate 4–6, heavy 7–10".
    [[nodiscard]] QString describe() const;
    /// Throws unless each level has at least one total.
    void check() const;
    bool operator==(const Banding&) const = default;
};

} // namespace nico
