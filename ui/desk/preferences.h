#pragma once

#include "core/base/text/language.h"

// What each person sets for themselves on this computer. None of it says anything about a patient.
namespace nico {

enum class ThemeChoice { System, Light, Dark };
template <>
inline constexpr auto namesOf<ThemeChoice> = nameList("system", "light", "dark");
QString labelOf(ThemeChoice choice);

ThemeChoice chosenTheme();
/// Takes effect at once.
void chooseTheme(ThemeChoice choice);

Language chosenLanguage();
/// Takes effect at the next start.
void chooseLanguage(Language language);

/// The folder of the clinic in use that was last open here, if it is still there.
QString usualClinic();
void setUsualClinic(const QString& folder);

/// At the start: sets the language and the look, and from then on follows the desktop's light or dark.
void applyPreferences();

} // namespace nico
