#include "core/clinic/exchange/lists/care_steps.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/quit_date_steps.h"
#include "core/clinic/models_in_use.h"
#include "core/records/patients/medicines.h"
#include "core/store/rows/imports.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

class CareWriter {
public:
    CareWriter(Store& store, Id patient, const PatientList::Row& row, Id adviser)
        : m_store(store), m_row(row), m_care(row.care), m_adviser(adviser),
          m_record(readRecord(store, patient, Part::UnweighedEpisodes | Part::Contacts)),
          m_facts(selectImportedFacts(store, patient)),
          m_quitDate(m_care.attempt ? m_care.attempt->quitDate.toString(Qt::ISODate) : QString())
    {
    }

    AddedCare write()
    {
        if (m_care.attempt)
            putAttempt(*m_care.attempt);
        if (m_care.ftnd && isNew(u"ftnd "_s + m_quitDate))
            addFtnd(*m_care.ftnd);
        for (const auto& [weeks, visit] : m_care.coReadings)
            if (isNew(u"co %1 %2"_s.arg(m_quitDate).arg(weeks)))
                addVisit(visit);
        if (m_care.appointment.isValid())
            book(m_care.appointment);
        return m_added;
    }

private:
    [[nodiscard]] const Patient& patient() const { return m_record.patient; }
    [[nodiscard]] Id clinician() const { return m_adviser != 0 ? m_adviser : m_store.userId(); }

    /// From now on it is not.
    bool isNew(const QString& fact, const QString& value = u"-"_s)
    {
        const bool wasUnknown = m_facts.try_emplace(fact, value).second;
        if (wasUnknown)
            insertImportedFact(m_store, patient().id, fact, value);
        return wasUnknown;
    }

    ImportedOutcomes newOutcomesOf(const Attempt& attempt)
    {
        ImportedOutcomes fresh;
        for (const auto& [weeks, stated] : attempt.imported) {
            const QString fact = u"outcome %1 %2"_s.arg(m_quitDate).arg(weeks);
            // Someone who was lost may still be reached, so that is kept apart from an answer.
            const bool isLost = stated.outcome == Outcome::Lost;
            if (isLost ? !m_facts.contains(fact) && isNew(fact + u" lost"_s) : isNew(fact, qtNameOf(stated.outcome)))
                fresh[weeks] = stated;
            else if (m_facts.contains(fact) && m_facts[fact] != qtNameOf(stated.outcome))
                fail(ErrorKind::BadInput,
                     tr("Its outcome at %1 weeks was imported as: %2. Correct it on the patient's page.")
                         .arg(weeks)
                         .arg(labelOf(parseName<Outcome>(m_facts[fact]))));
        }
        return fresh;
    }

    void putAttempt(const Attempt& attempt)
    {
        const QString fact = u"attempt "_s + m_quitDate;
        ImportedOutcomes fresh = newOutcomesOf(attempt);
        m_added.outcomes = sizeOf(fresh);
        if (!m_facts.contains(fact)) {
            patient().requireAliveOn(attempt.quitDate);
            Agreement agreement{attempt};
            agreement.patient = agreement.enteredFor = patient().id;
            agreement.clinician = clinician();
            isNew(fact, QString::number(insertRecord(m_store, agreement, AuditAction::AddAttempt)));
            m_added.attempts = 1;
            takeOverDetails(attempt);
            return alignPlan(m_store, patient().id);
        }
        const auto earlier = std::ranges::find(m_record.agreements, m_facts[fact].toLongLong(), &Agreement::id);
        if (fresh.empty() || earlier == m_record.agreements.end())
            return;
        fresh.merge(earlier->imported);
        earlier->imported = fresh;
        reviseRecord(m_store, *earlier, AuditAction::EditAttempt);
    }

    /// A row of a new attempt has that attempt's medicines, note, site and adviser, and tells whether they smoke.
    void takeOverDetails(const Attempt& attempt)
    {
        Patient changed = patient();
        changed.medicines = medicinesWith(changed.medicines, medicinesAdded({}, m_row.patient.medicines));
        changed.note = notesJoined(changed.note, m_row.patient.note);
        if (m_record.episodes.empty() || m_record.episodes.back().attempt.quitDate < attempt.quitDate) {
            changed.site = m_row.patient.site.isEmpty() ? changed.site : m_row.patient.site;
            changed.adviser = m_adviser != 0 ? m_adviser : changed.adviser;
            changed.pregnant |= m_row.patient.pregnant;
        }
        const bool hasQuit = !attempt.imported.empty() && isQuit(attempt.imported.rbegin()->second.outcome);
        if (changed.smoking.lastChange() <= attempt.setOn)
            changed.smoking.set(hasQuit ? Smoking::Former : Smoking::Current, attempt.setOn);
        putPatient(m_store, changed);
    }

    void addFtnd(Ftnd test)
    {
        patient().requireAliveOn(test.taken.date());
        test.patient = patient().id;
        insertRecord(m_store, test, AuditAction::AddFtnd);
        storeEstimates(m_store, test.patient);
    }

    void addVisit(Visit visit)
    {
        patient().requireAliveOn(visit.seen.date());
        visit.patient = patient().id;
        visit.heldBy = clinician();
        visit.id = insertRecord(m_store, visit, AuditAction::AddVisit);
        const auto alerts = findAlerts(visit, selectClinicInfo(m_store).rules, patient().spo2Scale2);
        raiseAlerts(m_store, alerts);
        m_added.alerts += sizeOf(alerts);
    }

    /// A booking that was made in the clinic is newer than any list.
    void book(const QDateTime& due)
    {
        if (due.date() < today())
            m_added.pastAppointments = 1;
        else if (isNew(u"appointment "_s + due.toString(Qt::ISODate)) && !m_record.bookedAppointment() &&
                 !patient().died.isValid())
            insertRecord(m_store, Appointment{.patient = patient().id, .due = due}, AuditAction::AddAppointment);
    }

    Store& m_store;
    const PatientList::Row& m_row;
    const ListedCare& m_care;
    Id m_adviser;
    PatientRecord m_record;
    std::map<QString, QString> m_facts;
    QString m_quitDate;
    AddedCare m_added;
};

} // namespace

AddedCare addListedCare(Store& store, Id patient, const PatientList::Row& row, Id adviser)
{
    const ListedCare& care = row.care;
    const bool hasAny = care.attempt || care.ftnd || !care.coReadings.empty() || care.appointment.isValid();
    return hasAny ? CareWriter(store, patient, row, adviser).write() : AddedCare();
}

} // namespace nico
