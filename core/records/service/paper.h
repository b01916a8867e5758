#pragma once

#include "core/base/names.h"

#include <QString>

namespace nico {

enum class Paper { A4, Letter };

template <>
inline constexpr auto namesOf<Paper> = nameList("a4", "letter");

QString labelOf(Paper paper);

/// That of the country which this computer is set to.
Paper usualPaper();

} // namespace nico
