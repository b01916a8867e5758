#pragma once

#include <QStringList>

namespace nico {

/// What a study asks about.
enum class Interest { Abstinence, Smoking };

/// Which of an outcome's two labels says that it happened: 1 or yes; else the one that means what is asked about, as
/// "quit" against "relapsed"; else the one that the other denies. -1 if the words do not tell.
int affirmingLabel(const QStringList& labels, Interest interest);

/// The same, but under a heading such as "still_smoking" it is the no that means abstinent.
int labelMeaning(Interest interest, const QString& heading, const QStringList& labels);

/// Such as "lost" or "withdrew".
bool saysNotFollowedUp(const QString& label);

/// The value itself, or "column = 1" if it is a bare number.
QString labelOfValue(const QString& column, const QString& value);

} // namespace nico
