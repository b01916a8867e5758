#include "core/clinic/views/figures.h"
#include "core/clinic/views/today.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/random.h"
#include "core/records/care/figures.h"
#include "core/records/care/visit_rules.h"
#include "core/records/care/worklist.h"
#include "core/records/plans/tracking.h"
#include "core/store/rows/revisions.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

namespace nico::test {

class OutcomesTest : public QObject {
    Q_OBJECT

    static inline const QDate quitDate{2024, 3, 1};

    static Visit answerOn(Id patient, int day, Amount sinceGrace, std::optional<int> co = {})
    {
        return {.patient = patient,
                .seen = quitDate.addDays(day).startOfDay().addSecs(36'000),
                .co = co,
                .sinceGrace = sinceGrace};
    }

    static Outcome outcomeAt(const TestClinic& store, int weeks, int attempt = 0)
    {
        return recordOf(*store, store.patient)
            .episodes.at(attempt)
            .followUp(weeks, viewClinic(*store).rules, today())
            .outcome;
    }

private slots:
    // The count below is written from the clinical rules, in day numbers, and shares no code with the product.
    void theFiguresEqualAnIndependentCount()
    {
        const TestClinic store;
        const QDate asOf(2025, 6, 30), first(2024, 2, 1), last(2025, 6, 10);
        const FakeClock clock(asOf);
        struct Count {
            int set = 0, counted = 0, quit = 0, verified = 0, notQuit = 0, lost = 0;
        };
        std::map<std::pair<int, bool>, Count> wanted;
        Random random(7);
        const std::array offsets{-4, -3, -2, 0, 13, 14, 15};
        const std::array readings{3, 4, 9, 10, -1};
        std::vector<Id> patients(400);
        for (size_t i = 0; i < patients.size(); ++i)
            patients[i] = store.addPatient(u"P%1"_s.arg(i), u"Patient"_s);
        // Straight into the rows, since the commands refuse answers outside a window.
        store->command(Right::Care, [&](Store& rows) {
            for (int i = 0; i < 400; ++i) {
                const Id patient = patients[i];
                const QDate date =
                    i < 4 ? (i < 2 ? first : last).addDays(i % 2 - (i < 2)) : first.addDays(random.below(520) - 10);
                const bool pregnant = random.chance(0.2), moves = random.chance(0.1) && date.addDays(100) < asOf;
                insertRecord(rows,
                             Agreement{{.patient = patient,
                                        .setOn = std::min(date, asOf),
                                        .quitDate = date,
                                        .clinician = 1,
                                        .pregnant = pregnant,
                                        .movedAway = moves ? date.addDays(100) : QDate()}},
                             AuditAction::AddAttempt);
                // What was smoked since day 14 can only grow.
                int mostReported = 0;
                for (const int weeks : {4, 12, 26, 52}) {
                    const int offset = offsets[random.below(7)], day = 7 * weeks + offset,
                              co = readings[random.below(5)], cigarettes = std::array{0, 0, 5, 6}[random.below(4)],
                              elapsed = date.daysTo(asOf);
                    const bool isSeen = day <= elapsed && random.chance(0.8) && !(moves && day > 100);
                    if (isSeen)
                        insertRecord(
                            rows,
                            Visit{.patient = patient,
                                  .seen = QDateTime(date.addDays(day), QTime(23, 59), Qt::OffsetFromUTC, -8 * 3600),
                                  .pregnant = pregnant,
                                  .co = co < 0 ? std::nullopt : std::optional(co),

                                  .sinceGrace = cigarettes == 0   ? Amount::None
                                                : cigarettes == 5 ? Amount::Few
                                                                  : Amount::More,
                                  .heldBy = 1},
                            AuditAction::AddVisit);
                    if (isSeen)
                        mostReported = std::max(mostReported, cigarettes);
                    if (date < first || date > last)
                        continue;
                    Count& count = wanted[{weeks, pregnant}];
                    const bool isAnswered = isSeen && offset >= -3 && offset <= 14,
                               hasQuit = isAnswered && mostReported <= (weeks >= 26 ? 5 : 0);
                    ++count.set;
                    if (elapsed < 7 * weeks - 3 || (moves && weeks >= 26))
                        continue;
                    ++count.counted;
                    count.quit += hasQuit;
                    count.verified += hasQuit && co >= 0 && co < (pregnant ? 4 : 10);
                    count.notQuit += isAnswered && !hasQuit;
                    count.lost += !isAnswered && elapsed > 7 * weeks + 14;
                }
            }
        });
        const auto figures = viewFigures(*store, first, last);
        for (int f = 0; f < 4; ++f) {
            for (const bool pregnant : {false, true}) {
                const Tally& tally = figures.splits[Split::Pregnancy].at(pregnant).tallies[f];
                const Count& count = wanted[{followUpWeeks[f], pregnant}];
                QVERIFY(count.quit > 0 && count.lost > 0);
                QCOMPARE((QList{tally.quitDatesSet(), tally.counted(), tally.quit(), tally.outcomes[Outcome::Verified],
                                tally.outcomes[Outcome::NotQuit], tally.outcomes[Outcome::Lost]}),
                         (QList{count.set, count.counted, count.quit, count.verified, count.notQuit, count.lost}));
            }
            for (const auto& groups : figures.splits)
                QCOMPARE(
                    std::accumulate(groups.begin(), groups.end(), 0,
                                    [&](int sum, const GroupFigures& group) { return sum + group.tallies[f].quit(); }),
                    figures.everyone.tallies[f].quit());
        }
    }

    // Newcombe 1998, Table I, method 3.
    void wilsonsIntervalIsThePublishedOne()
    {
        VERIFY_NEAR(wilsonInterval(81, 263).first, 0.2553, 5e-5);
        VERIFY_NEAR(wilsonInterval(81, 263).second, 0.3662, 5e-5);
        VERIFY_NEAR(wilsonInterval(0, 20).second, 0.1611, 5e-5);
    }

    void aChangedCutOffAndAVoidedVisitChangeTheOutcome()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(60));
        setQuitDate(*store, store.patient, quitDate, quitDate);
        VERIFY_FAILS(recordVisit(*store->reopen(), {answerOn(store.patient, 43, Amount::None)}),
                     "in no follow-up's window");
        recordVisit(*store, {answerOn(store.patient, 25, Amount::None)});
        QCOMPARE(outcomeAt(store, 4), Outcome::SelfReported);
        const Id second = recordVisit(*store, {answerOn(store.patient, 42, Amount::None, 7)}).id;
        QCOMPARE(outcomeAt(store, 4), Outcome::Verified);
        setRules(*store, {.coCutOff = 7});
        QCOMPARE(outcomeAt(store, 4), Outcome::SelfReported);
        setRules(*store, {});
        voidVisit(*store, recordOf(*store, store.patient).visit(second), u"Wrong patient"_s);
        QCOMPARE(outcomeAt(store, 4), Outcome::SelfReported);
    }

    void aFollowUpCannotDenyWhatIsOnFile()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(90));
        setQuitDate(*store, store.patient, quitDate, quitDate);
        saveDiary(*store, store.patient, {{dayNumber(quitDate) + 13, 20}});
        QCOMPARE(followUpAt(recordOf(*store, store.patient), answerOn(store.patient, 28, {}), {})->known, Amount::None);
        saveDiary(*store, store.patient, {{dayNumber(quitDate) + 14, 1}});
        store->ask = nullptr;
        VERIFY_FAILS(recordVisit(*store, {answerOn(store.patient, 28, Amount::None)}), "shows more smoking");
        recordVisit(*store, {answerOn(store.patient, 28, Amount::More)});
        VERIFY_FAILS(recordVisit(*store, {answerOn(store.patient, 84, Amount::Few)}), "shows more smoking");
        QCOMPARE(recordOf(*store, store.patient).visits.size(), 1);
    }

    void aDailyRateOrAVisitEnteredLateCannotLeaveASmokerCountedAsQuit()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(200));
        setQuitDate(*store, store.patient, quitDate, quitDate);
        const auto smokingOn = [&](int day, std::optional<Amount> answer = {}) {
            return Visit{.patient = store.patient,
                         .seen = quitDate.addDays(day).startOfDay(),
                         .perDay = 20,
                         .sinceGrace = answer};
        };
        recordVisit(*store, {smokingOn(182, Amount::Few)});
        QCOMPARE(outcomeAt(store, 26), Outcome::NotQuit);
        recordVisit(*store, {answerOn(store.patient, 40, Amount::None, 3)});
        recordVisit(*store, {smokingOn(14)});
        QCOMPARE(outcomeAt(store, 4), Outcome::Verified);
        const Id late = recordVisit(*store, {smokingOn(22)}).id;
        QCOMPARE(outcomeAt(store, 4), Outcome::NotQuit);
        voidVisit(*store, recordOf(*store, store.patient).visit(late), u"Another patient's"_s);
        QCOMPARE(outcomeAt(store, 4), Outcome::Verified);
    }

    void aDateStillToComeMovesAndOneThatHasPassedBeginsAnotherAttempt()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(-10));
        startPlan(*store, {.patient = store.patient, .quitDate = quitDate.addDays(-2)});
        FakeClock::moveTo(quitDate.addDays(-5));
        setQuitDate(*store, store.patient, quitDate, today());
        QCOMPARE(recordOf(*store, store.patient).episodes.size(), 1);
        QCOMPARE(recordOf(*store, store.patient).tracking.plan()->quitDate, quitDate);
        FakeClock::moveTo(quitDate.addDays(10));
        setQuitDate(*store, store.patient, quitDate.addDays(20), today());
        FakeClock::moveTo(quitDate.addDays(46));
        QCOMPARE(outcomeAt(store, 4, 0), Outcome::NotQuit);
        QCOMPARE(outcomeAt(store, 4, 1), Outcome::Due);
    }

    void todayListsWhatIsOwedAndGivesAPhoneNumberOnlyWithConsent()
    {
        const TestClinic store;
        const FakeClock clock(quitDate);
        Patient patient = recordOf(*store, store.patient).patient;
        patient.phone = u"0123"_s;
        savePatient(*store, patient);
        recordVisit(*store, {{.patient = store.patient, .seen = now(), .co = 50}, {}, quitDate, now().addDays(7)});
        const auto listed = [&](int day) {
            FakeClock::moveTo(quitDate.addDays(day));
            QStringList lines;
            for (const WorklistItem& item : viewToday(*store).items)
                lines << qtNameOf(item.kind) + item.phone + (item.what.contains(u"lapse") ? u"!"_s : QString());
            return lines.join(u' ');
        };
        QCOMPARE(listed(7), u"alert appointment"_s);
        closeAlerts(*store, openAlertsOf(*store), u"Seen"_s);
        QCOMPARE(listed(24), u"missed"_s);
        VERIFY_FAILS(logCall(*store, {store.patient, now()}), "has not allowed contact");
        patient = recordOf(*store, store.patient).patient;
        patient.allowsContact = true;
        savePatient(*store, patient);
        closeAppointment(*store, *recordOf(*store, store.patient).bookedAppointment());
        QCOMPARE((QStringList{listed(25), listed(42), listed(43)}),
                 (QStringList{u"follow-up0123"_s, u"follow-up0123!"_s, {}}));
    }

    void anIntakeCannotHoldMoreYearsOfSmokingThanOfLife()
    {
        const TestClinic store;
        const FakeClock clock(quitDate);
        Intake intake{0, store.patient, now(), {{u"years_smoked"_s, u"40"_s}, {u"age_started_smoking"_s, u"16"_s}}};
        VERIFY_FAILS(addIntake(*store, intake), "age of 54");
        intake.answers[u"years_smoked"_s] = u"38,5"_s;
        addIntake(*store, intake);
        QCOMPARE(recordOf(*store, store.patient).intakes.size(), 1);
    }

    void typedNumbersAndPackYears()
    {
        for (const auto& [typed, value] : {std::pair(" 72,5", 72.5), {"72.5 ng/ml", 72.5}, {",5", 0.5}, {"７", 7}})
            QCOMPARE(parseTyped(toQt(typed), cotinineField()), value);
        for (const char* typed : {"1,234", "-1", "1e3", "12 13", "many"})
            VERIFY_FAILS(parseTyped(toQt(typed), cotinineField()), "Cotinine");
        VERIFY_FAILS(parseTyped(u"4,5"_s, coField()), "whole number");
        const TestClinic store;
        addIntake(*store, {0,
                           store.patient,
                           now(),
                           {{u"cigarettes_per_day"_s, u"15"_s},
                            {u"years_smoked"_s, u"40"_s},
                            {u"earlier_per_day"_s, u"5"_s},
                            {u"earlier_years"_s, u"2,0"_s}}});
        QCOMPARE(recordOf(*store, store.patient).intakes.at(0).packYears(), 30.5);
        QVERIFY(!(Intake{.answers = {{u"years_smoked"_s, u"40"_s}}}.packYears()));
    }
};
NICO_SUITE(OutcomesTest)

} // namespace nico::test

#include "outcomes_test.moc"
