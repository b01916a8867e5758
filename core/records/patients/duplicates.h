#pragma once

#include "core/records/patients/patient.h"

#include <QStringList>

#include <vector>

namespace nico {

/// What tells a patient from others in a list.
struct PatientEntry {
    Id id = 0;
    QString code;
    QString name;
    QDate born;

    static PatientEntry of(const Patient& patient)
    {
        return {.id = patient.id, .code = patient.code, .name = patient.name, .born = patient.born};
    }
    [[nodiscard]] QString describe() const;
};

using DuplicatePair = std::pair<PatientEntry, PatientEntry>;

/// The words of a name, folded and sorted.
QStringList nameParts(const QString& name);

/// The same name in any order or spelling of accents with a similar birth date, or nearly the same name with the
/// same birth date.
bool mayBeSamePerson(const QString& name, QDate born, const QString& otherName, QDate otherBorn);

/// Every two of them that may be one person.
std::vector<DuplicatePair> duplicatePairs(const std::vector<PatientEntry>& patients);

} // namespace nico
