#pragma once

#include "core/base/text/dates.h"

#include <QSet>

namespace nico {

// A name may be cut short, down to three letters.

/// In one of the program's languages or the user's own; otherwise 0.
int ownMonthNamed(const QString& word);

/// From 1 for Monday to 7, in one of the program's languages; otherwise 0.
int weekdayNamed(const QString& word);

/// For the words of one column, in whichever language that Qt knows explains the most of them. A word is left out if
/// such languages disagree about it, as Polish and Croatian do about "listopad".
MonthNames monthsNamed(const QSet<QString>& words);

} // namespace nico
