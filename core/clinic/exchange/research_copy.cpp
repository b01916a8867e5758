#include "core/clinic/exchange/research_copy.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/settings.h"
#include "core/clinic/commands/users.h"
#include "core/clinic/exchange/sharing.h"
#include "core/clinic/models_in_use.h"
#include "core/clinic/views/administration.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/sessions.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

/// Writes records into the copy as they are, under new row ids.
class RecordCopier {
public:
    /// `users` gives the copy's user for each of the original's.
    RecordCopier(Store& original, Store& copy, std::map<Id, Id> users)
        : m_original(original), m_copy(copy), m_users(std::move(users)), m_rules(selectClinicInfo(copy).rules)
    {
    }

    void copy(const PatientRecord& record)
    {
        m_patient = insertPatient(m_copy, record.patient);
        copyCare(record);
        copySessions(record);
        copyTracking(record.tracking);
    }

private:
    template <class Entry>
    Id insert(Entry& entry, AuditAction action)
    {
        entry.patient = m_patient;
        return entry.id = insertRecord(m_copy, entry, action);
    }

    /// What was done about an alert is free text, which stays behind.
    void insertClosed(std::vector<Alert> alerts)
    {
        for (Alert& alert : alerts) {
            alert.action = u"-"_s;
            alert.closed = now();
        }
        raiseAlerts(m_copy, alerts);
    }

    void copyCare(const PatientRecord& record)
    {
        for (const Episode& episode : record.episodes) {
            Agreement agreement = soleAgreementOf(episode.attempt);
            agreement.clinician = m_users.at(agreement.clinician);
            insert(agreement, AuditAction::AddAttempt);
        }
        for (Visit visit : record.visits) {
            visit.heldBy = m_users.at(visit.heldBy);
            insert(visit, AuditAction::AddVisit);
            insertClosed(findAlerts(visit, m_rules, record.patient.spo2Scale2));
        }
        for (Intake intake : record.intakes)
            insert(intake, AuditAction::AddIntake);
        for (Ftnd test : record.ftnds)
            insert(test, AuditAction::AddFtnd);
    }

    void copySessions(const PatientRecord& record)
    {
        for (Session session : record.sessions) {
            const auto wave = selectWave(m_original, session.id);
            insertSamples(m_copy, insert(session, AuditAction::AddSession), session.samples);
            insertWave(m_copy, session.id, wave);
            if (session.derived)
                insertMeasures(m_copy, session.id, *session.derived);
            insertClosed(findAlerts(session, record.patient.spo2Scale2));
        }
    }

    void copyTracking(const Tracking& tracking)
    {
        putDiaryDays(m_copy, m_patient, tracking.diary);
        std::map<Id, Id> plans;
        for (const Plan& original : tracking.plans) {
            Plan plan = original;
            plans[original.id] = insert(plan, AuditAction::AddPlan);
        }
        for (IssuedWeek week : tracking.weeks) {
            week.plan = plans.at(week.plan);
            insertIssuedWeek(m_copy, m_patient, week);
        }
    }

    Store& m_original;
    Store& m_copy;
    std::map<Id, Id> m_users;
    OutcomeRules m_rules;
    Id m_patient = 0;
};

void fillResearchCopy(Clinic& clinic, Clinic& copy, Sharing sharing, const Progress& progress)
{
    const ClinicInfo original = viewClinic(clinic), fresh = viewClinic(copy);
    ClinicSettings settings{.name = fresh.name, .banding = original.banding, .rules = original.rules};
    settings.rules.monitor.clear();
    changeSettings(copy, fresh, settings);

    std::map<Id, Id> users;
    for (const User& user : viewUsers(clinic))
        users[user.id] = addUserWithoutLogin(copy, u"Clinician %1"_s.arg(user.id));

    copy.command(Right::Care, [&](Store& store) {
        RecordCopier copier(clinic.store(), store, users);
        shareRecords(
            clinic, sharing, [&](const PatientRecord& record) { copier.copy(record); }, progress);
        storeEstimates(store, 0, progress.quiet());
        putSetting(store, Setting::ResearchCopy, u"1"_s);
    });
}

} // namespace

Clinic::Created makeResearchCopy(Clinic& clinic, const QString& folder, const Login& researcher, bool withLatestWeeks,
                                 const Progress& progress)
{
    const ClinicInfo info = viewClinic(clinic);
    info.user.requireAdministrator();
    return Clinic::create(
        folder, tr("Research copy"), researcher, info.isDemo ? Clinic::Kind::Demo : Clinic::Kind::Real,
        [&](Clinic& copy) { fillResearchCopy(clinic, copy, {.withLatestWeeks = withLatestWeeks}, progress); });
}

} // namespace nico
