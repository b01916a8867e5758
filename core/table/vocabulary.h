#pragma once

#include "core/base/text/text.h"

#include <map>
#include <vector>

namespace nico {

/// The ways in which people write one heading or one coded value, in all of the program's languages.
///
/// It is declared as "name, other name; filler, filler", a text for the translators. A text is covered if it is made up
/// of those words alone, in any order and with or without spaces, and at least one is a name. So "born, birth; date,
/// of" covers "BIRTHDATE" and "Date of birth", but not "Place of birth". The filler "#" stands for any number.
class Vocabulary {
public:
    explicit Vocabulary(const char* words) { add(words); }
    explicit Vocabulary(const std::vector<const char*>& lists);

    void add(const char* words);
    /// A name in one language, ahead of the others.
    void addName(const QString& name);

    /// If the text is covered, how early its best name is declared: 0 for the first.
    [[nodiscard]] std::optional<int> rankOf(const QString& text) const;
    [[nodiscard]] bool covers(const QString& text) const { return rankOf(text).has_value(); }
    /// Whether some of its words in a row are covered.
    [[nodiscard]] bool isMentionedIn(const QString& text) const;
    /// Whether it is made up of names or fillers, as a unit after a number should be.
    [[nodiscard]] bool allows(const QString& text) const;

private:
    [[nodiscard]] std::optional<int> bestRank(const QStringList& words) const;

    std::map<QString, int, std::less<>> m_ranks;
    qsizetype m_longest = 0;
};

/// Folded, and parted also where a capital or a number begins: "day1Count" has three.
QStringList wordsIn(const QString& text);

} // namespace nico
