#include "core/table/words.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {
namespace {

const QString signs = u"<>=!(),"_s;

} // namespace

Words::Words(const QString& text)
{
    static const QRegularExpression pattern(uR"~("((?:[^"]|"")*)"|'([^']*)'|[<>!=]=|<>|[<>=(),]|[^\s<>=!(),"]+|\S)~"_s);
    for (const auto& match : pattern.globalMatch(checkedText(text, tr("The step"), longestNote))) {
        const bool isQuoted = match.hasCaptured(1) || match.hasCaptured(2);
        m_words.push_back(
            {isQuoted ? match.captured(1).replace(u"\"\""_s, u"\""_s) + match.captured(2) : match.captured(),
             isQuoted});
    }
}

bool Words::takes(QStringView keyword)
{
    const bool found = m_next < m_words.size() && !m_words[m_next].quoted &&
                       m_words[m_next].text.compare(keyword, Qt::CaseInsensitive) == 0;
    m_next += found;
    return found;
}

void Words::expect(QStringView keyword)
{
    if (!takes(keyword))
        failExpecting(u'"' + keyword.toString() + u'"');
}

QString Words::word()
{
    if (m_next == m_words.size() || (!m_words[m_next].quoted && signs.contains(m_words[m_next].text[0])))
        failExpecting(tr("a name or a value"));
    return m_words[m_next++].text;
}

QStringList Words::list()
{
    QStringList words{word()};
    while (takes(u","))
        words << word();
    return words;
}

void Words::expectEnd() const
{
    if (m_next < m_words.size())
        failExpecting(tr("the end"));
}

void Words::failExpecting(const QString& wanted) const
{
    fail(ErrorKind::WrongCall, m_next == m_words.size()
                                   ? tr("It ends where %1 should come.").arg(wanted)
                                   : tr("\"%1\" stands where %2 should come. A name or value with spaces needs quotes.")
                                         .arg(m_words[m_next].text, wanted));
}

QString quoted(const QString& text)
{
    static const QRegularExpression plain(uR"(^(?!not$)[\w.\-/]+$)"_s, QRegularExpression::CaseInsensitiveOption);
    return text.contains(plain) ? text : u'"' + QString(text).replace(u'"', u"\"\""_s) + u'"';
}

} // namespace nico
