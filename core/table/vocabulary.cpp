#include "core/table/vocabulary.h"

#include "core/base/sequence.h"
#include "core/base/text/language.h"

#include <QRegularExpression>

namespace nico {
namespace {

constexpr int fillerRank = 1000;
const QString anyNumber = u"#"_s;

/// A text without its spaces, which knows where they were.
struct JoinedWords {
    QString letters;
    /// For each letter, where its word begins and ends.
    std::vector<std::pair<int, int>> wordAt;

    explicit JoinedWords(const QStringList& words)
    {
        for (const QString& word : words) {
            wordAt.insert(wordAt.end(), word.size(), {sizeOf(letters), sizeOf(letters) + sizeOf(word)});
            letters += word;
        }
    }

    [[nodiscard]] bool isWhole(int from, int to) const
    {
        return wordAt[from].first == from && wordAt[to - 1].second == to;
    }

    /// Short words would otherwise be found in any other: "code" is not "co" and "de".
    [[nodiscard]] bool mayBeAWord(int from, int to) const
    {
        constexpr int shortestPart = 3, shortestCompound = 6;
        return to - from >= shortestPart || isWhole(from, to) ||
               wordAt[from].second - wordAt[from].first >= shortestCompound;
    }
};

} // namespace

QStringList wordsIn(const QString& text)
{
    constexpr int longestText = 100;
    static const QRegularExpression gap(
        uR"([^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L}))"_s);
    QStringList words = text.left(longestText).normalized(QString::NormalizationForm_KC).split(gap, Qt::SkipEmptyParts);
    for (QString& word : words)
        word = nameKey(word);
    words.removeAll(QString());
    return words;
}

Vocabulary::Vocabulary(const std::vector<const char*>& lists)
{
    for (const char* words : lists)
        add(words);
}

void Vocabulary::add(const char* words)
{
    const auto put = [this](const QString& word, int rank) {
        const QString key = word.trimmed() == anyNumber ? anyNumber : nameKey(word);
        int& stored = m_ranks.try_emplace(key, rank).first->second;
        stored = std::min(stored, rank);
        m_longest = std::max(m_longest, key.size());
    };
    for (const QString& list : inEveryLanguage(words)) {
        const QStringList names = list.section(u';', 0, 0).split(u',', Qt::SkipEmptyParts);
        for (int rank = 0; rank < names.size(); ++rank)
            put(names[rank], rank);
        for (const QString& filler : list.section(u';', 1).split(u',', Qt::SkipEmptyParts))
            put(filler, fillerRank);
    }
}

void Vocabulary::addName(const QString& name)
{
    m_ranks.try_emplace(nameKey(name), 0);
    m_longest = std::max(m_longest, nameKey(name).size());
}

std::optional<int> Vocabulary::bestRank(const QStringList& words) const
{
    const JoinedWords text(words);
    const int length = sizeOf(text.letters);
    // Of the best way to make up the text so far.
    std::vector<std::optional<int>> rankUpTo(length + 1);
    rankUpTo[0] = fillerRank;
    for (int from = 0; from < length; ++from) {
        const auto before = rankUpTo[from];
        for (int to = from + 1; before && to <= std::min<qsizetype>(length, from + m_longest); ++to) {
            auto word = m_ranks.find(QStringView(text.letters).sliced(from, to - from));
            if (word == m_ranks.end() && text.letters[from].isDigit() && text.wordAt[from] == std::pair(from, to))
                word = m_ranks.find(anyNumber);
            if (word != m_ranks.end() && text.mayBeAWord(from, to))
                rankUpTo[to] = std::min({rankUpTo[to].value_or(fillerRank), *before, word->second});
        }
    }
    return rankUpTo[length];
}

std::optional<int> Vocabulary::rankOf(const QString& text) const
{
    const auto rank = bestRank(wordsIn(text));
    return rank < fillerRank ? rank : std::nullopt;
}

bool Vocabulary::isMentionedIn(const QString& text) const
{
    constexpr int longestRun = 3;
    const QStringList words = wordsIn(text);
    for (int first = 0; first < words.size(); ++first)
        for (int count = 1; count <= longestRun && first + count <= words.size(); ++count)
            if (bestRank(words.mid(first, count)).value_or(fillerRank) < fillerRank)
                return true;
    return false;
}

bool Vocabulary::allows(const QString& text) const
{
    return bestRank(wordsIn(text)).has_value();
}

} // namespace nico
