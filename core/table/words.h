#pragma once

#include <QStringList>

namespace nico {

/// The words of a step or a condition, read from the left. A word with spaces or signs in it stands in quotes.
/// Whatever is not as expected throws an error that says what was.
class Words {
public:
    explicit Words(const QString& text);

    /// Takes the next word if it is this keyword or sign, and not in quotes.
    bool takes(QStringView keyword);
    void expect(QStringView keyword);
    QString word();
    /// Words parted by commas.
    QStringList list();
    void expectEnd() const;

private:
    struct Word {
        QString text;
        bool quoted;
    };
    [[noreturn]] void failExpecting(const QString& wanted) const;

    std::vector<Word> m_words;
    size_t m_next = 0;
};

/// The text as one word.
QString quoted(const QString& text);

} // namespace nico
