#include "core/table/tokenizer.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {
namespace {

const QString operatorCharacters = u"<>=!(),"_s;

} // namespace

Tokenizer::Tokenizer(const QString& text)
{
    // In double quotes, in single quotes, an operator, a bare word, or any other character.
    static const QRegularExpression pattern(uR"~("((?:[^"]|"")*)"|'([^']*)'|[<>!=]=|<>|[<>=(),]|[^\s<>=!(),"]+|\S)~"_s);
    for (const auto& match : pattern.globalMatch(checkedText(text, tr("The step"), longestNote))) {
        if (match.hasCaptured(1))
            m_tokens.push_back({.text = match.captured(1).replace(u"\"\""_s, u"\""_s), .isQuoted = true});
        else if (match.hasCaptured(2))
            m_tokens.push_back({.text = match.captured(2), .isQuoted = true});
        else
            m_tokens.push_back({.text = match.captured(), .isQuoted = false});
    }
}

bool Tokenizer::accept(QStringView keyword)
{
    const bool found = m_next < m_tokens.size() && !m_tokens[m_next].isQuoted &&
                       m_tokens[m_next].text.compare(keyword, Qt::CaseInsensitive) == 0;
    if (found)
        ++m_next;
    return found;
}

void Tokenizer::expect(QStringView keyword)
{
    if (!accept(keyword))
        failExpecting(u'"' + keyword.toString() + u'"');
}

QString Tokenizer::word()
{
    if (m_next == m_tokens.size() ||
        (!m_tokens[m_next].isQuoted && operatorCharacters.contains(m_tokens[m_next].text[0])))
        failExpecting(tr("a name or a value"));
    return m_tokens[m_next++].text;
}

QStringList Tokenizer::list()
{
    QStringList tokens{word()};
    while (accept(u","))
        tokens << word();
    return tokens;
}

void Tokenizer::expectEnd() const
{
    if (m_next < m_tokens.size())
        failExpecting(tr("the end"));
}

void Tokenizer::failExpecting(const QString& wanted) const
{
    fail(ErrorKind::WrongCall, m_next == m_tokens.size()
                                   ? tr("It ends where %1 should come.").arg(wanted)
                                   : tr("\"%1\" stands where %2 should come. A name or value with spaces needs quotes.")
                                         .arg(m_tokens[m_next].text, wanted));
}

QString quoted(const QString& text)
{
    static const QRegularExpression plain(uR"(^(?!not$)[\w.\-/]+$)"_s, QRegularExpression::CaseInsensitiveOption);
    return text.contains(plain) ? text : u'"' + QString(text).replace(u'"', u"\"\""_s) + u'"';
}

} // namespace nico
