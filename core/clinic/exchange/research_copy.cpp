#include "core/clinic/exchange/research_copy.h"

#include "core/clinic/exchange/shared_record.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/plans.h"
#include "core/store/rows/sessions.h"
#include "core/store/rows/visits.h"
#include "core/store/rows/waves.h"
#include "core/store/vault/users.h"

namespace nico {
namespace {

/// Writes one record into the copy, under new row ids.
struct RecordCopier {
    Clinic& original;
    Clinic& copy;
    const SharedRecord& record;
    Id patient = 0;

    template <class Entry>
    [[nodiscard]] Entry asNew(Entry entry) const
    {
        entry.id = 0;
        entry.patient = patient;
        return entry;
    }

    void copyCare(const std::map<Id, Id>& users) const
    {
        std::map<Id, Id> attempts;
        for (const Episode& episode : record.episodes) {
            Attempt attempt = asNew(episode.attempt);
            attempt.clinician = users.at(attempt.clinician);
            attempts[episode.attempt.id] = saveAttempt(copy, attempt);
        }
        for (Visit visit : record.visits) {
            visit.attempt = attempts[visit.attempt];
            saveVisit(copy, asNew(visit));
        }
        for (const Intake& intake : record.intakes)
            addIntake(copy, asNew(intake));
        for (const Ftnd& test : record.ftnds)
            addFtnd(copy, asNew(test));
    }

    void copySessions() const
    {
        for (const Session& session : record.sessions) {
            const Id added = addSession(copy, asNew(session));
            copyWave(original, session.id, copy, added);
            if (!session.exclusion.isEmpty())
                excludeSession(copy, added, session.exclusion);
        }
    }

    void copyDiary() const
    {
        saveDiary(copy, patient, record.diary);
        std::map<Id, Id> plans;
        for (const Plan& plan : record.plans)
            plans[plan.id] = addPlan(copy, asNew(plan));
        for (IssuedWeek week : record.weeks) {
            week.plan = plans.at(week.plan);
            addIssuedWeek(copy, patient, week);
        }
    }

    void run(const std::map<Id, Id>& users)
    {
        // Each session says for itself whether the patient was pregnant then.
        Patient person = record.patient;
        person.id = 0;
        person.pregnant = false;
        patient = savePatient(copy, person);
        copyCare(users);
        copySessions();
        copyDiary();
        if (record.patient.pregnant) {
            person = loadPatient(copy, patient);
            person.pregnant = true;
            savePatient(copy, person);
        }
        for (auto open = openAlerts(copy, patient); !open.empty(); open = openAlerts(copy, patient))
            closeAlerts(copy, open.front().source, u"-"_s);
    }
};

} // namespace

Clinic::Created makeResearchCopy(Clinic& clinic, const QString& folder, const Login& researcher,
                                 const Progress& progress)
{
    clinic.requireAdministrator();
    return Clinic::create(folder, tr("Research copy"), researcher,
                          clinic.isDemo() ? Clinic::Kind::Demo : Clinic::Kind::Real, [&](Clinic& copy) {
                              OutcomeRules rules = clinic.rules();
                              rules.monitor.clear();
                              copy.setRules(rules);
                              copy.setBanding(clinic.banding());
                              std::map<Id, Id> users;
                              for (const auto& [id, name] : sharedUserNames(clinic, {}))
                                  users[id] = addUserWithoutLogin(copy, u"Clinician %1"_s.arg(id));
                              shareRecords(
                                  clinic, {},
                                  [&](const SharedRecord& record) {
                                      RecordCopier{clinic, copy, record}.run(users);
                                  },
                                  progress);
                              copy.setSetting("research", u"1"_s);
                          });
}

} // namespace nico
