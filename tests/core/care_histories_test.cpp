#include "core/clinic/views/figures.h"
#include "tests/support/care_story.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <deque>

namespace nico::test {
namespace {

QDate dateOfDay(int day)
{
    return QDate(2021, 1, 4).addDays(day);
}

/// Enters one story in a random order, with mistakes that are put right, and partly on a duplicate that is merged.
class Typist {
public:
    Typist(const TestClinic& clinic, Random& random, const QString& code)
        : m_clinic(*clinic), m_random(random), m_patient(clinic.addPatient(code, code)),
          m_twin(clinic.addPatient(code + u"-twin"_s, code)), m_bystander(clinic.patient)
    {
    }

    Id enter(const CareStory& story)
    {
        for (const CareStory::Try& one : story.tries)
            addTry(one);
        for (const auto& [day, sinceGrace, co] : story.contacts)
            addVisit({.seen = at(day), .co = co, .sinceGrace = sinceGrace}, {}, story.died && day > *story.died);
        for (const auto& [day, cigarettes] : story.diary)
            if (!story.died || day <= *story.died)
                addSlip(day, cigarettes);
        addMistakes(story.died.value_or(400));
        m_chains.push_back({[this] { mergePatients(m_clinic, m_patient, std::exchange(m_twin, m_patient)); }});
        if (story.died)
            m_chains.push_back({[this, day = *story.died] { recordDeath(day); }});

        while (!m_chains.empty()) {
            const auto chain = m_chains.begin() + m_random.below(sizeOf(m_chains));
            chain->front()();
            chain->pop_front();
            if (chain->empty())
                m_chains.erase(chain);
        }
        return m_patient;
    }

private:
    static QDateTime at(int day) { return {dateOfDay(day), QTime(10, 0)}; }

    Id eitherRecord() { return m_random.chance(0.3) ? m_twin : m_patient; }

    /// On whichever of the records has it now.
    Visit visitWith(Id id)
    {
        for (const Id patient : {m_patient, m_twin, m_bystander})
            for (const Visit& visit : recordOf(m_clinic, patient).visits)
                if (visit.id == id)
                    return visit;
        return {};
    }

    std::function<void()> adding(const std::shared_ptr<Id>& id, const VisitForm& form, Id patient = 0)
    {
        return [=, this] {
            VisitForm placed = form;
            // A date that is moved later has to be on the same record, or it would be another account of that date.
            placed.visit.patient = patient != 0 ? patient : form.quitDate ? m_patient : eitherRecord();
            *id = recordVisit(m_clinic, placed).id;
        };
    }

    void addVisit(const Visit& visit, std::optional<QDate> quitDate, bool isAfterDeath = false)
    {
        const auto id = std::make_shared<Id>();
        const VisitForm right{.visit = visit, .quitDate = quitDate};
        if (isAfterDeath) {
            m_chains.push_back({[add = adding(id, right)] { errorOf(add); }});
        } else if (const int way = m_random.below(5); way == 0) {
            VisitForm wrong{.visit = {.seen = visit.seen.addDays(-1 - m_random.below(60)), .perDay = 20},
                            .quitDate = visit.seen.date().addDays(-m_random.below(40))};
            const auto correct = [=, this] {
                const Visit stored = visitWith(*id);
                VisitForm form{.visit = visit, .quitDate = quitDate.value_or(QDate())};
                std::tie(form.visit.id, form.visit.revision, form.visit.patient) =
                    std::tie(stored.id, stored.revision, stored.patient);
                recordVisit(m_clinic, form);
            };
            m_chains.push_back({adding(id, wrong), correct});
        } else if (way == 1) {
            m_chains.push_back({adding(id, right, m_bystander),
                                [=, this] { moveVisit(m_clinic, visitWith(*id), m_patient, u"Wrong patient"_s); }});
        } else {
            m_chains.push_back({adding(id, right)});
        }
    }

    void addTry(const CareStory::Try& one)
    {
        using enum CareStory::Start;
        const QDate quitDate = dateOfDay(one.quitDay);
        if (one.start == Moved) {
            addVisit({.seen = at(one.agreedOn)}, dateOfDay(one.movedOn + m_random.below(25)));
            addVisit({.seen = at(one.movedOn)}, quitDate);
        } else if (one.start != EnteredLate) {
            addVisit({.seen = at(one.agreedOn)}, quitDate);
        }
        if (one.start == EnteredLate || (one.start != StoppedBefore && m_random.chance(0.3)))
            m_chains.push_back({[=, this] {
                // Only the last year can be entered late, so this is done a while after.
                const ScopedFakeTime then(at(one.quitDay + 20 + m_random.below(300)));
                setQuitDate(m_clinic, eitherRecord(), quitDate, {});
            }});
    }

    void addSlip(int day, int cigarettes)
    {
        const auto save = [this, day](double count) {
            return [=, this] { saveDiary(m_clinic, m_patient, {{dayNumber(dateOfDay(day)), count}}); };
        };
        if (m_random.chance(0.3))
            m_chains.push_back({[=, this] {
                saveDiary(m_clinic, m_twin, {{dayNumber(dateOfDay(day)), 1.0 * cigarettes}});
            }});
        else
            m_chains.push_back({save(m_random.below(3)), save(cigarettes)});
    }

    /// Visits of someone else, which are voided.
    void addMistakes(int lastDay)
    {
        for (int mistakes = m_random.below(3); mistakes > 0; --mistakes) {
            const auto id = std::make_shared<Id>();
            const int day = m_random.below(lastDay);
            const VisitForm form{.visit = {.seen = at(day), .perDay = 15, .sinceGrace = Amount::More},
                                 .medicines = u"clozapine"_s,
                                 .quitDate = dateOfDay(day + m_random.below(20))};
            m_chains.push_back({adding(id, form), [=, this] { voidVisit(m_clinic, visitWith(*id), u"Mistake"_s); }});
        }
    }

    void recordDeath(int day)
    {
        Patient patient = recordOf(m_clinic, eitherRecord()).patient;
        patient.died = dateOfDay(day);
        savePatient(m_clinic, patient);
    }

    Clinic& m_clinic;
    Random& m_random;
    Id m_patient;
    /// The patient's own record, once the two are merged.
    Id m_twin;
    Id m_bystander;
    /// The steps of each are taken in their order, and the chains are mixed.
    std::vector<std::deque<std::function<void()>>> m_chains;
};

} // namespace

class CareHistoriesTest : public QObject {
    Q_OBJECT

private slots:
    void anyOrderOfEntryGivesTheFiguresOfAnIndependentCount()
    {
        const TestClinic store;
        const FakeClock clock(dateOfDay(1100));
        const int histories =
            qEnvironmentVariableIsSet("NICOSCOPE_HISTORIES") ? qEnvironmentVariableIntValue("NICOSCOPE_HISTORIES") : 60;
        std::array<PerValue<Outcome, int>, followUpWeeks.size()> wanted{};
        int stoppedBefore = 0;
        for (int history = 0; history < histories; ++history) {
            Random random(history);
            const CareStory story = CareStory::madeUp(random);
            std::map<QDate, Smoking> statuses;
            for (int order = 0; order < 3; ++order) {
                const QString code = u"H%1-%2"_s.arg(history).arg(order);
                const PatientRecord record = recordOf(*store, Typist(store, random, code).enter(story));
                QStringList found{code, record.patient.medicines}, expected{code, {}};
                for (const Episode& episode : record.episodes) {
                    found << formatDate(episode.attempt.quitDate);
                    for (const int weeks : followUpWeeks)
                        found << qtNameOf(episode.followUp(weeks, {}, today()).outcome);
                }
                for (int t = 0; t < sizeOf(story.tries); ++t) {
                    const bool counts = story.tries[t].start != CareStory::Start::StoppedBefore;
                    stoppedBefore += counts ? 0 : 1;
                    expected << formatDate(dateOfDay(story.tries[t].quitDay));
                    for (int f = 0; f < sizeOf(followUpWeeks); ++f) {
                        expected << qtNameOf(story.outcome(t, followUpWeeks[f]));
                        wanted[f][story.outcome(t, followUpWeeks[f])] += counts ? 1 : 0;
                    }
                }
                QCOMPARE(found.join(u' '), expected.join(u' '));
                statuses = order == 0 ? record.patient.smoking.changes() : statuses;
                QVERIFY2(record.patient.smoking.changes() == statuses, qPrintable(code));
            }
        }
        const ServiceFigures figures = viewFigures(*store, dateOfDay(-100), today());
        for (int f = 0; f < sizeOf(followUpWeeks); ++f)
            QVERIFY(figures.everyone.tallies[f].outcomes == wanted[f]);
        QCOMPARE(figures.beganBeforeCare, stoppedBefore);
        for (const Outcome outcome :
             {Outcome::NotQuit, Outcome::SelfReported, Outcome::Verified, Outcome::Lost, Outcome::Left})
            QVERIFY(wanted[2][outcome] > 0);
    }
};

NICO_SUITE(CareHistoriesTest)

} // namespace nico::test

#include "care_histories_test.moc"
