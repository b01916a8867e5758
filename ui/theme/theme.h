#pragma once

#include "core/study/severity/level.h"

#include <QColor>
#include <QFont>

namespace nico {

/// What a piece of text means. Colour is kept for this, and never says it alone.
enum class Tone { Plain, Muted, Note, Good, Warning, Alert };
template <>
inline constexpr auto namesOf<Tone> = nameList("plain", "muted", "note", "good", "warning", "alert");

/// Paper is always light.
enum class Appearance { Light, Dark };

// Every colour is given as it is on paper. `adapt` and `onScreen` give its counterpart in the dark.
namespace theme {

inline constexpr QColor ink{0x1c, 0x27, 0x33};
inline constexpr QColor mutedInk{0x58, 0x66, 0x74};
inline constexpr QColor rule{0xdd, 0xe3, 0xe8};
inline constexpr QColor paper{0xff, 0xff, 0xff};
inline constexpr QColor surface{0xf3, 0xf6, 0xf8};
inline constexpr QColor accent{0x0b, 0x63, 0x8f};

QColor inkOf(Tone tone);
/// Transparent for the tones that have no box.
QColor fillOf(Tone tone);

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
inline constexpr int seriesColours = 8;
QColor seriesColour(int index);
QColor colourOf(Level level);

QColor adapt(Appearance appearance, QColor colour);
/// In the appearance that is on the screen.
QColor onScreen(QColor colour);
Appearance currentAppearance();

QFont font(int pixels, QFont::Weight weight = QFont::Normal);

/// Sets the appearance of the whole application, also while it runs.
void apply(Appearance appearance);

} // namespace theme
} // namespace nico
