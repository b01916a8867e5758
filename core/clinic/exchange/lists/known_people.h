#pragma once

#include "core/records/patients/duplicates.h"

#include <map>

namespace nico {

/// Tells whom the clinic has already, as a list's rows come one by one. Someone is known by their name and birth date,
/// unless the list itself gives two such people different IDs.
class KnownPeople {
public:
    /// `former` are the patients as they were before a correction or a merge.
    KnownPeople(const std::vector<PatientEntry>& present, const std::vector<PatientEntry>& former,
                const QStringList& listedCodes);

    /// 0 for someone new.
    Id find(const PatientEntry& listed);
    void add(const PatientEntry& added);

private:
    using Person = std::pair<QDate, QStringList>;

    static Person personOf(const PatientEntry& entry) { return {entry.born, nameParts(entry.name)}; }

    /// By their folded ID, and also by none.
    std::map<std::pair<QString, Person>, Id> m_people;
    /// Under an ID that the list does not use: they were entered by hand, or without their ID.
    std::map<Person, Id> m_underOtherCode;
};

} // namespace nico
