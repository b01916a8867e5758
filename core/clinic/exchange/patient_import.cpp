#include "core/clinic/exchange/patient_import.h"

#include "core/clinic/commands/common_steps.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/settings.h"

#include <QSet>

#include <set>

namespace nico {
namespace {

/// Tells whom the clinic has already, as the list's rows come one by one.
class KnownPeople {
public:
    KnownPeople(Store& store, const PatientList& list)
    {
        QSet<QString> listedCodes;
        for (const PatientList::Row& row : list.rows)
            listedCodes << folded(row.patient.code);
        for (const PatientEntry& entry : selectPatients(store)) {
            m_people.insert(personOf(entry));
            m_byCode[folded(entry.code)] = personOf(entry);
            if (!listedCodes.contains(folded(entry.code)))
                m_underOtherCode.insert(personOf(entry));
        }
        for (const PatientEntry& entry : selectFormerIdentities(store))
            for (const QString& code : {folded(entry.code), QString()})
                m_former.emplace(code, personOf(entry));
    }

    /// From now on they count as known, if they were not.
    bool meet(const Patient& patient)
    {
        const Person person = personOf(PatientEntry::of(patient));
        const QString code = folded(patient.code);
        const bool wasMet = !m_people.insert(person).second;
        const bool wasFormer = m_former.contains({code, person});
        if (code.isEmpty())
            return wasMet || wasFormer;
        const bool wasUnderOtherCode = m_underOtherCode.erase(person) > 0;
        if (m_byCode.contains(code))
            return m_byCode.at(code) == person || wasFormer;
        if (wasUnderOtherCode || wasFormer)
            return true;
        m_byCode[code] = person;
        return false;
    }

private:
    using Person = std::pair<QDate, QStringList>;

    static Person personOf(const PatientEntry& entry) { return {entry.born, nameParts(entry.name)}; }

    std::set<Person> m_people;
    std::map<QString, Person> m_byCode;
    /// Under an ID that the list does not use: they were entered by hand, or without their ID.
    std::set<Person> m_underOtherCode;
    /// As they were before a correction or a merge, with that ID and with none.
    std::set<std::pair<QString, Person>> m_former;
};

} // namespace

QString ImportedPatients::describe() const
{
    const QString counts = tr("Patients added: %1. Already there, and left as they are: %2.")
                               .arg(formatNumber(added), formatNumber(known));
    return likelyDuplicates == 0
               ? counts
               : counts + u' ' + tr("Pairs of records that may be one person: %1.").arg(formatNumber(likelyDuplicates));
}

ImportedPatients importPatients(Clinic& clinic, const PatientList& list, const Progress& progress)
{
    // Those with an ID go first, so that none of theirs is handed to someone without.
    auto rows = list.rows;
    std::ranges::stable_partition(rows, [](const PatientList::Row& row) { return !row.patient.code.isEmpty(); });

    ImportedPatients imported = clinic.command(Right::Care, [&](Store& store) {
        if (selectClinicInfo(store).isDemo)
            fail(ErrorKind::Denied, tr("Real patients cannot go into a demo clinic."));
        ImportedPatients result;
        KnownPeople known(store, list);
        for (const PatientList::Row& row : rows) {
            progress.report(1.0 * (result.added + result.known) / sizeOf(rows));
            if (known.meet(row.patient)) {
                ++result.known;
                continue;
            }
            Patient patient = row.patient;
            if (patient.code.isEmpty())
                patient.code = selectUnusedCode(store);
            list.atLine(row.line, [&] { putPatient(store, patient); });
            ++result.added;
        }
        return result;
    });
    imported.likelyDuplicates = sizeOf(duplicatePairs(clinic.view([](Store& store) { return selectPatients(store); })));
    return imported;
}

} // namespace nico
