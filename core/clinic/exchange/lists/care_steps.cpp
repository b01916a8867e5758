#include "core/clinic/exchange/lists/care_steps.h"

#include "core/base/text/typed.h"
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
    CareWriter(Store& store, const PatientList::Row& row, const RowContext& context)
        : m_store(store), m_row(row), m_care(row.care), m_context(context),
          m_record(readRecord(store, context.patient, Part::UnweighedEpisodes | Part::Contacts)),
          m_facts(selectImportedFacts(store, context.patient))
    {
    }

    AddedCare write()
    {
        fillDetails();
        const QString attempt = m_care.attempt ? QString::number(putAttempt(*m_care.attempt)) : QString();
        if (m_care.ftnd && isNew(u"ftnd "_s + attempt, QString::number(m_care.ftnd->total())))
            addFtnd(*m_care.ftnd);
        for (const auto& [weeks, visit] : m_care.coReadings)
            if (isNew(u"co %1 %2"_s.arg(attempt).arg(weeks), typedText(visit.co)))
                addVisit(visit);
        if (m_care.appointment.isValid())
            book(m_care.appointment);
        return m_added;
    }

private:
    [[nodiscard]] const Patient& patient() const { return m_record.patient; }
    [[nodiscard]] Id clinician() const { return m_context.adviser != 0 ? m_context.adviser : m_store.userId(); }

    void remember(const QString& fact, const QString& value)
    {
        m_facts[fact] = value;
        putImportedFact(m_store, patient().id, fact, value);
    }

    /// From now on it is not.
    bool isNew(const QString& fact, const QString& value = u"-"_s)
    {
        const bool wasUnknown = !m_facts.contains(fact);
        if (wasUnknown)
            remember(fact, value);
        m_added.differs |= m_facts[fact] != value;
        return wasUnknown;
    }

    /// Each only once, so that one which has been cleared since stays empty.
    void fillDetails()
    {
        const QString fact = u"details"_s;
        const QStringList brought = m_facts[fact].split(u' ', Qt::SkipEmptyParts);
        QStringList given = brought;
        Patient changed = patient();
        const auto fill = [&]<class Value>(const char* name, Value& own, const Value& listed, const Value& none = {}) {
            if (listed == none || brought.contains(toQt(name)) || (own != none && own != listed))
                return;
            m_added.fillsDetails |= own == none;
            own = listed;
            given << toQt(name);
        };
        const Patient& listed = m_row.patient;
        fill("sex", changed.sex, listed.sex, Sex::Unknown);
        m_added.differs = (listed.sex != Sex::Unknown && listed.sex != changed.sex) ||
                          listed.allowsContact > changed.allowsContact ||
                          listed.researchConsent > changed.researchConsent;
        for (const auto& [name, detail] : {std::pair("phone", &Patient::phone),
                                           {"email", &Patient::email},
                                           {"address", &Patient::address},
                                           {"doctor", &Patient::doctor}}) {
            fill(name, changed.*detail, listed.*detail);
            m_added.differs |= !(listed.*detail).isEmpty() && listed.*detail != changed.*detail;
        }
        // These may differ from one attempt's row to the next.
        fill("site", changed.site, listed.site);
        fill("adviser", changed.adviser, m_context.adviser);
        fill("medicines", changed.medicines, listed.medicines);
        fill("note", changed.note, listed.note);
        if (given != brought)
            remember(fact, given.join(u' '));
        if (m_added.fillsDetails) {
            putPatient(m_store, changed);
            m_record.patient = readRecord(m_store, changed.id, {}).patient;
        }
    }

    static QString attemptFact(QDate quitDate) { return u"attempt "_s + quitDate.toString(Qt::ISODate); }

    /// The one that a list brought under a date that this list no longer has, and that is too near to be another.
    Agreement* attemptThatWasRedated(QDate quitDate)
    {
        constexpr int nearDays = 42;
        for (Agreement& agreement : m_record.agreements) {
            QList<QDate> listedAs;
            for (const auto& [fact, id] : m_facts)
                if (fact.startsWith(u"attempt ") && id.toLongLong() == agreement.id)
                    listedAs << QDate::fromString(fact.section(u' ', 1), Qt::ISODate);
            const bool isStillListed =
                std::ranges::any_of(listedAs, [&](QDate day) { return m_context.quitDates.contains(day); });
            if (!listedAs.isEmpty() && !isStillListed && agreement.voidReason.isEmpty() &&
                std::abs(agreement.quitDate.daysTo(quitDate)) <= nearDays)
                return &agreement;
        }
        return nullptr;
    }

    void takeOutcomes(Agreement& agreement, const ImportedOutcomes& listed)
    {
        for (const auto& [weeks, stated] : listed) {
            const QString fact = u"outcome %1 %2"_s.arg(agreement.id).arg(weeks);
            const auto before =
                m_facts.contains(fact) ? std::optional(parseName<Outcome>(m_facts[fact])) : std::nullopt;
            // Someone who was lost may still be reached, and is then never lost again.
            if (before == stated.outcome || (before && stated.outcome == Outcome::Lost))
                continue;
            if (before && before != Outcome::Lost)
                m_added.corrections << tr("The outcome at %1 weeks, from \"%2\" to \"%3\".")
                                           .arg(weeks)
                                           .arg(labelOf(*before), labelOf(stated.outcome));
            else
                ++m_added.outcomes;
            agreement.imported[weeks] = stated;
            remember(fact, qtNameOf(stated.outcome));
        }
    }

    Id addAttempt(const Attempt& attempt)
    {
        patient().requireAliveOn(attempt.quitDate);
        Agreement agreement{attempt};
        agreement.patient = agreement.enteredFor = patient().id;
        agreement.clinician = clinician();
        agreement.id = insertRecord(m_store, agreement, AuditAction::AddAttempt);
        remember(attemptFact(attempt.quitDate), QString::number(agreement.id));
        takeOutcomes(agreement, attempt.imported);
        m_added.attempts = 1;
        takeOverDetails(attempt);
        alignPlan(m_store, patient().id);
        return agreement.id;
    }

    /// Returns its agreement's id.
    Id putAttempt(const Attempt& attempt)
    {
        const QString fact = attemptFact(attempt.quitDate);
        const Agreement* redated = m_facts.contains(fact) ? nullptr : attemptThatWasRedated(attempt.quitDate);
        if (redated)
            remember(fact, QString::number(redated->id));
        if (!m_facts.contains(fact))
            return addAttempt(attempt);
        const Id id = m_facts[fact].toLongLong();
        const auto earlier = std::ranges::find(m_record.agreements, id, &Agreement::id);
        if (earlier == m_record.agreements.end())
            return id;
        Agreement agreement = *earlier;
        if (redated && agreement.quitDate != attempt.quitDate) {
            m_added.corrections << tr("The quit date, from %1 to %2.")
                                       .arg(formatDate(agreement.quitDate), formatDate(attempt.quitDate));
            agreement.quitDate = attempt.quitDate;
            agreement.setOn = attempt.setOn;
        }
        if (agreement.aids.empty() && !agreement.aidsCorrectedOn.isValid())
            agreement.aids = attempt.aids;
        m_added.fillsDetails |= agreement.aids != earlier->aids;
        takeOutcomes(agreement, attempt.imported);
        if (agreement != *earlier) {
            reviseRecord(m_store, agreement, AuditAction::EditAttempt);
            alignPlan(m_store, patient().id);
        }
        return id;
    }

    /// A row of a new attempt has that attempt's medicines, note, site and adviser, and tells whether they smoke.
    void takeOverDetails(const Attempt& attempt)
    {
        Patient changed = patient();
        changed.medicines = medicinesWith(changed.medicines, medicinesAdded({}, m_row.patient.medicines));
        changed.note = notesJoined(changed.note, m_row.patient.note);
        if (m_record.episodes.empty() || m_record.episodes.back().attempt.quitDate < attempt.quitDate) {
            changed.site = m_row.patient.site.isEmpty() ? changed.site : m_row.patient.site;
            changed.adviser = m_context.adviser != 0 ? m_context.adviser : changed.adviser;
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
    const RowContext& m_context;
    PatientRecord m_record;
    std::map<QString, QString> m_facts;
    AddedCare m_added;
};

} // namespace

AddedCare addListedCare(Store& store, const PatientList::Row& row, const RowContext& context)
{
    return CareWriter(store, row, context).write();
}

} // namespace nico
