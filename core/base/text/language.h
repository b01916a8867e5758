#pragma once

#include "core/base/names.h"

#include <QLocale>

namespace nico {

enum class Language { English, Turkish, Korean, Spanish };
template <>
inline constexpr auto namesOf<Language> = nameList("en", "tr", "ko", "es");

/// In that language itself, with the mark that a model translated it.
QString labelOf(Language language);

/// Sets the words, and the way of writing numbers and dates: that of `home` if it speaks the language. Call it at the
/// start, before other threads run and any text is made.
void setLanguage(Language language, const QLocale& home = QLocale::system());
Language currentLanguage();

/// Empty if there is none.
QString translationOf(const char* english);
/// The text itself, and then its translations, whichever language is on.
QStringList inEveryLanguage(const char* english);

} // namespace nico
