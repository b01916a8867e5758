#include "core/clinic/views/figures.h"
#include "core/clinic/views/today.h"
#include "core/numeric/random.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// Outcomes follow from the facts and their dates, and not from when they were entered.
class EntryOrderTest : public QObject {
    Q_OBJECT

    static inline const QDate quitDate{2024, 3, 1};

    static Visit visitOn(Id patient, int day, std::optional<Amount> sinceGrace = {})
    {
        return {.patient = patient,
                .seen = QDateTime(quitDate.addDays(day), QTime(10, 0)),
                .co = 3,
                .sinceGrace = sinceGrace};
    }

    static QString outcomesOf(Clinic& clinic, Id patient)
    {
        QStringList outcomes;
        for (const Episode& episode : recordOf(clinic, patient).episodes)
            outcomes << qtNameOf(episode.followUp(4, {}, today()).outcome);
        return outcomes.join(u' ');
    }

    static void setDeath(Clinic& clinic, Id patient, QDate day)
    {
        Patient changed = recordOf(clinic, patient).patient;
        changed.died = day;
        savePatient(clinic, changed);
    }

private slots:
    void randomHistoriesGiveTheSameOutcomeInAnyOrder()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(60));
        Random random(3);
        int patients = 0;
        std::map<QString, int> wanted;
        for (int history = 0; history < 30; ++history) {
            const int answerDay = 25 + random.below(18), lapseDay = random.below(50), lapse = random.below(2);
            const bool saysQuit = random.chance(0.8), isAnswerVoided = random.chance(0.2);
            const bool hasLapsed = lapse > 0 && lapseDay >= 14 && lapseDay <= answerDay;
            const QString answered = saysQuit && !hasLapsed ? u"co-verified"_s : u"not-quit"_s;
            const QString expected = isAnswerVoided ? u"lost"_s : answered;

            for (int order = 0; order < 3; ++order) {
                const QString code = u"P%1"_s.arg(++patients);
                const Id patient = store.addPatient(code, code);
                std::vector<std::function<void()>> entries{
                    [&] { setQuitDate(*store, patient, quitDate, today()); },
                    [&] { recordVisit(*store, {.visit = visitOn(patient, -7), .quitDate = quitDate}); },
                    [&] { recordVisit(*store, {.visit = visitOn(patient, -2), .quitDate = quitDate}); }};
                const auto enterOne = [&] {
                    const auto next = entries.begin() + random.below(sizeOf(entries));
                    (*next)();
                    entries.erase(next);
                };
                // A follow-up needs a quit date.
                enterOne();
                entries.emplace_back([&] {
                    saveDiary(*store, patient, {{dayNumber(quitDate) + lapseDay, 1.0 * lapse}});
                });
                entries.emplace_back([&] {
                    const Id id =
                        recordVisit(*store, {visitOn(patient, answerDay, saysQuit ? Amount::None : Amount::More)}).id;
                    if (isAnswerVoided)
                        voidVisit(*store, recordOf(*store, patient).visit(id), u"Mistake"_s);
                });
                entries.emplace_back([&] {
                    voidAttempt(*store, recordOf(*store, patient).episodes.at(0).attempt, u"Mistake"_s);
                    setQuitDate(*store, patient, quitDate, today());
                });
                while (!entries.empty())
                    enterOne();
                QCOMPARE(outcomesOf(*store, patient), expected);
                ++wanted[expected];
            }
        }
        QCOMPARE(wanted.size(), 3);
        const Tally tally = viewFigures(*store, quitDate, quitDate).everyone.tallies[0];
        for (const auto& [name, count] : wanted)
            QCOMPARE(tally.outcomes[parseName<Outcome>(name)], count);
    }

    void anEarlierVisitEnteredLaterDoesNotUndoAMovedQuitDate()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(60));
        recordVisit(*store, {.visit = visitOn(store.patient, -7), .quitDate = quitDate});
        recordVisit(*store, {.visit = visitOn(store.patient, -14), .quitDate = quitDate.addDays(-5)});
        const auto episodes = recordOf(*store, store.patient).episodes;
        QCOMPARE(episodes.size(), 1);
        QVERIFY(episodes[0].attempt.quitDate == quitDate && episodes[0].attempt.setOn == quitDate.addDays(-14));
    }

    void mergingQuitDatesThatDifferByDaysKeepsAVerifiedQuit()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(60));
        const Id twin = store.addPatient(u"B2"_s, u"Second"_s);
        setQuitDate(*store, store.patient, quitDate, quitDate.addDays(-7));
        recordVisit(*store, {visitOn(store.patient, 26, Amount::None)});
        setQuitDate(*store, twin, quitDate.addDays(4), quitDate.addDays(2));
        mergePatients(*store, twin, store.patient);
        QCOMPARE(outcomesOf(*store, twin), u"co-verified"_s);
    }

    void deathEndsContactCareAndOutcomesUntilItIsCorrected()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(30));
        QCOMPARE(command("patient edit % --id A1 --contact yes", {store->folder()}).status, 0);
        setQuitDate(*store, store.patient, quitDate, quitDate);
        recordVisit(*store, {.visit = visitOn(store.patient, 28, Amount::None), .nextAppointment = now().addSecs(60)});
        setDeath(*store, store.patient, quitDate.addDays(20));

        QCOMPARE(outcomesOf(*store, store.patient), u"lost"_s);
        QVERIFY(viewToday(*store).items.empty() && !recordOf(*store, store.patient).bookedAppointment());
        VERIFY_FAILS(bookAppointment(*store, store.patient, now().addDays(1)), "died on 21 Mar 2024");
        VERIFY_FAILS(recordVisit(*store, {visitOn(store.patient, 29)}), "died on 21 Mar 2024");
        VERIFY_FAILS(logCall(*store, {.patient = store.patient, .made = now()}), "not allowed contact");
        VERIFY_FAILS(setDeath(*store, store.patient, today().addDays(1)), "between the birth and today");

        QCOMPARE(command("patient edit % --id A1 --died no", {store->folder()}).status, 0);
        QCOMPARE(outcomesOf(*store, store.patient), u"co-verified"_s);
    }
};

NICO_SUITE(EntryOrderTest)

} // namespace nico::test

#include "entry_order_test.moc"
