#pragma once

#include <QStringList>

namespace nico {

/// The tokens of a step or a condition, read from the left. A name or value with spaces or operators stands in quotes.
/// Whatever is not as expected throws an error that says what was.
class Tokenizer {
public:
    explicit Tokenizer(const QString& text);

    /// Consumes the next token if it is this keyword or operator, and not in quotes.
    bool accept(QStringView keyword);
    void expect(QStringView keyword);
    /// A name or a value.
    QString word();
    /// Names or values separated by commas.
    QStringList list();
    void expectEnd() const;

private:
    struct Token {
        QString text;
        bool isQuoted;
    };
    [[noreturn]] void failExpecting(const QString& wanted) const;

    std::vector<Token> m_tokens;
    size_t m_next = 0;
};

/// The text as one token.
QString quoted(const QString& text);

} // namespace nico
