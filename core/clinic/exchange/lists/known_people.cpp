#include "core/clinic/exchange/lists/known_people.h"

#include "core/base/text/text.h"

#include <QSet>

namespace nico {

KnownPeople::KnownPeople(const std::vector<PatientEntry>& present, const std::vector<PatientEntry>& former,
                         const QStringList& listedCodes)
{
    QSet<QString> listed;
    for (const QString& code : listedCodes)
        listed << folded(code);
    for (const PatientEntry& entry : present) {
        add(entry);
        if (!listed.contains(folded(entry.code)))
            m_underOtherCode[personOf(entry)] = entry.id;
    }
    for (const PatientEntry& entry : former)
        add(entry);
}

Id KnownPeople::find(const PatientEntry& listed)
{
    const std::pair key(folded(listed.code), personOf(listed));
    if (const auto known = m_people.find(key); known != m_people.end())
        return known->second;
    const auto other = m_underOtherCode.extract(key.second);
    return other ? m_people[key] = other.mapped() : 0;
}

void KnownPeople::add(const PatientEntry& added)
{
    for (const QString& code : {folded(added.code), QString()})
        m_people.try_emplace({code, personOf(added)}, added.id);
}

} // namespace nico
