#include "core/clinic/views/figures.h"
#include "core/clinic/views/today.h"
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

    /// All that a visit can set.
    static QString stateOf(Clinic& clinic, Id patient)
    {
        const PatientRecord record = recordOf(clinic, patient);
        const auto iso = [](QDate day) { return day.toString(Qt::ISODate); };
        QStringList attempts;
        for (const Episode& episode : record.episodes)
            attempts << iso(episode.attempt.quitDate) << aidNames(episode.attempt.aids);
        const Appointment* booked = record.bookedAppointment();
        const Plan* plan = record.tracking.plan();
        return QStringList{attempts.join(u' '), record.patient.medicines, qtNameOf(record.patient.smoking.on(today())),
                           booked ? iso(booked->due.date()) : QString(),
                           plan ? qtNameOf(plan->kind) + u' ' + iso(plan->quitDate) : QString()}
            .join(u" | ");
    }

    static VisitForm someoneElsesVisit(Id patient)
    {
        return {.visit = {.patient = patient, .seen = now(), .smoked = Amount::None, .aids = {Aid::Gum}},
                .medicines = u"metformin, clozapine"_s,
                .quitDate = today().addDays(-1),
                .nextAppointment = now().addDays(14)};
    }

    static void setDeath(Clinic& clinic, Id patient, QDate day)
    {
        Patient changed = recordOf(clinic, patient).patient;
        changed.died = day;
        savePatient(clinic, changed);
    }

private slots:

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

    void aVoidedVisitTakesBackAllThatItSet()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(-14));
        QCOMPARE(command("patient edit % --id A1 --medicines metformin", {store->folder()}).status, 0);
        recordVisit(*store, {.visit = {.patient = store.patient, .seen = now(), .aids = {Aid::Patch}},
                             .quitDate = quitDate,
                             .nextAppointment = now().addDays(7)});
        saveDiary(*store, store.patient, {{dayNumber(today()), 20}});
        startPlan(*store, {.patient = store.patient, .kind = PlanKind::FixedShare, .quitDate = quitDate});
        FakeClock::moveTo(quitDate.addDays(-7));
        const QString before = stateOf(*store, store.patient);

        const Id wrong = recordVisit(*store, someoneElsesVisit(store.patient)).id;
        QCOMPARE(stateOf(*store, store.patient),
                 u"2024-02-22 patch | metformin, clozapine | former | 2024-03-08 | quit-date 2024-02-22"_s);
        voidVisit(*store, recordOf(*store, store.patient).visit(wrong), u"Wrong patient"_s);
        QCOMPARE(stateOf(*store, store.patient), before);
        QCOMPARE(before, u"2024-03-01 patch | metformin | current | 2024-02-23 | fixed-share 2024-03-01"_s);
        VERIFY_FAILS(voidVisit(*store, recordOf(*store, store.patient).visit(wrong), u"Again"_s), "was voided");
    }

    void aMovedVisitDoesForTheRightPatientWhatItDidForTheWrongOne()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(-7));
        const Id right = store.addPatient(u"B2"_s, u"Second"_s);
        QCOMPARE(command("patient edit % --id A1 --medicines metformin", {store->folder()}).status, 0);
        QCOMPARE(command("patient edit % --id B2 --medicines aspirin", {store->folder()}).status, 0);
        const QString before = stateOf(*store, store.patient);
        VisitForm form = someoneElsesVisit(store.patient);
        form.visit.pressure = {190, 125};
        form.visit.note = u"Private"_s;
        recordVisit(*store, form);
        closeAlerts(*store, openAlertsOf(*store), u"Rang the wrong doctor"_s);

        const auto moved = command("visit move % --patient A1 --to B2 --reason mistake", {store->folder()});
        VERIFY_CONTAINS(moved.err, "190/125");
        QCOMPARE(stateOf(*store, store.patient), before);
        QCOMPARE(stateOf(*store, right), u"2024-02-22 gum | aspirin; clozapine | former | 2024-03-08 | "_s);
        QCOMPARE(openAlertsOf(*store).at(0).patient, right);
        erasePatient(*store, right);
        QVERIFY(!dumpOf(*store).contains(u"Private"));
    }

    void voidingTakesNothingOffALaterListOfMedicines()
    {
        const TestClinic store;
        const FakeClock clock(quitDate);
        QCOMPARE(command("patient edit % --id A1 --medicines metformin", {store->folder()}).status, 0);
        const Id wrong = recordVisit(*store, {.visit = visitOn(store.patient, -2), .medicines = u"clozapine"_s}).id;
        recordVisit(*store, {.visit = visitOn(store.patient, -1), .medicines = u"Clozapine, warfarin 2,5 mg"_s});
        voidVisit(*store, recordOf(*store, store.patient).visit(wrong), u"Wrong patient"_s);
        QCOMPARE(recordOf(*store, store.patient).patient.medicines, u"Clozapine, warfarin 2,5 mg; metformin"_s);
    }

    void anIntakeIsMovedAndVoided()
    {
        const TestClinic store;
        const Id right = store.addPatient(u"B2"_s, u"Second"_s);
        for (const char* call : {"intake % --patient A1 --set copd=0", "intake % --patient A1 --set copd=1",
                                 "intake % --patient A1 --move-to B2 --reason mistake"})
            QCOMPARE(command(call, {store->folder()}).status, 0);
        QVERIFY(!recordOf(*store, store.patient).intakeOn(today())->hasCopd());
        QVERIFY(recordOf(*store, right).intakeOn(today())->hasCopd());
        VERIFY_CONTAINS(command("intake % --patient B2 --void", {store->folder()}).err, "The reason");
        QCOMPARE(command("intake % --patient B2 --void --reason mistake", {store->folder()}).status, 0);
        QVERIFY(!recordOf(*store, right).intakeOn(today()));
        VERIFY_CONTAINS(command("timeline % --patient B2", {store->folder()}).out, "Voided: mistake");
    }

    void someoneWhoHadStoppedBeforeComingIsToldFromALateEntry()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(60));
        const auto counted = [&] { return viewFigures(*store, quitDate, quitDate).everyone.tallies[0].quit(); };
        const auto setOrigin = [&](const QString& origin) {
            command("attempt edit % --patient A1 --origin %", {store->folder(), origin});
        };
        VERIFY_CONTAINS(
            command("visit add % --patient A1 --date 2024-03-04 --quit-date 2024-03-01", {store->folder()}).err,
            "over 48 hours");
        recordVisit(*store, {.visit = visitOn(store.patient, 3), .quitDate = quitDate});
        recordVisit(*store, {visitOn(store.patient, 28, Amount::None)});
        QCOMPARE(outcomesOf(*store, store.patient), u"co-verified"_s);
        QCOMPARE(counted(), 0);
        QCOMPARE(viewFigures(*store, quitDate, quitDate).toJson()["stopped_before_first_contact"].get<int>(), 1);
        for (const auto& [origin, quits] :
             {std::pair(u"hospital"_s, 1), {u"entered-late"_s, 1}, {u"by-its-dates"_s, 0}}) {
            setOrigin(origin);
            QCOMPARE(counted(), quits);
        }
        recordVisit(*store, {visitOn(store.patient, 2)});
        QCOMPARE(counted(), 1);
        setOrigin(u"already-stopped"_s);
        QCOMPARE(counted(), 0);
    }

    void aCorrectedAttemptOverrulesItsVisits()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(-3));
        Visit visit = visitOn(store.patient, -3);
        visit.aids = {Aid::Patch};
        recordVisit(*store, {.visit = visit, .quitDate = quitDate});
        setQuitDate(*store, store.patient, quitDate, {});
        const Attempt seen = recordOf(*store, store.patient).episodes.at(0).attempt;
        QCOMPARE(command("attempt edit % --patient A1 --aids gum --quit-date 2024-03-05", {store->folder()}).status, 0);
        VERIFY_CONTAINS(stateOf(*store, store.patient), "2024-03-05 gum |");
        QCOMPARE(recordOf(*store, store.patient).episodes.size(), 1);
        VERIFY_FAILS(voidAttempt(*store, seen, u"Mistake"_s), "changed this meanwhile");
    }

    void theLetterOnARelapseKeepsTheTwoAttemptsApart()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(28));
        recordVisit(*store, {.visit = visitOn(store.patient, -7), .quitDate = quitDate});
        Visit relapse = visitOn(store.patient, 28, Amount::More);
        relapse.smoked = Amount::More;
        recordVisit(*store, {.visit = relapse, .quitDate = quitDate.addDays(40)});
        const QString summary = command("visit summary % --patient A1", {store->folder()}).out;
        VERIFY_CONTAINS(
            summary,
            "Earlier quit date: 1 Mar 2024\n4-week follow-up: Not quit\nSmoked since the quit date: More than 5");
        VERIFY_CONTAINS(summary, "New quit date: 10 Apr 2024");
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

    void aPeriodWithAttemptsThatAreNotDueIsProvisional()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(-7));
        recordVisit(*store, {.visit = visitOn(store.patient, -7), .quitDate = quitDate});
        const auto isProvisionalOn = [&](int day) {
            FakeClock::moveTo(quitDate.addDays(day));
            return command("figures % --from 2024-03-01 --to 2024-03-01", {store->folder()})
                .out.contains(u"Provisional");
        };
        QVERIFY(isProvisionalOn(10) && isProvisionalOn(42) && !isProvisionalOn(43));
    }

    void aPregnancyCountsFromItsDayWheneverItIsEntered()
    {
        const FakeClock clock(quitDate.addDays(60));
        for (const bool isEnteredFirst : {true, false}) {
            const TestClinic store;
            const auto setSince = [&](const QString& day) {
                command("patient edit % --id A1 --pregnant-since %", {store->folder(), day});
            };
            if (isEnteredFirst)
                setSince(u"2024-03-10"_s);
            recordVisit(*store, {.visit = visitOn(store.patient, -7), .quitDate = quitDate});
            Visit followUp = visitOn(store.patient, 28, Amount::None);
            followUp.co = 6;
            recordVisit(*store, {followUp});
            setSince(u"2024-03-10"_s);
            QCOMPARE(outcomesOf(*store, store.patient), u"self-reported"_s);
            QVERIFY(openAlertsOf(*store).size() == 1 && !recordOf(*store, store.patient).visits[0].pregnant);

            moveVisit(*store, recordOf(*store, store.patient).visits[1], store.addPatient(u"B2"_s, u"Not Pregnant"_s),
                      u"Mistake"_s);
            QVERIFY(openAlertsOf(*store).empty());
        }
    }

    void aMovedIntakeTakesOnlyWhatWasEnteredOnIt()
    {
        const TestClinic store;
        const Id right = store.addPatient(u"B2"_s, u"Second"_s);
        for (const char* call :
             {"intake % --patient A1 --set copd=1", "intake % --patient B2 --set copd=0",
              "intake % --patient A1 --set sleep_hours=6", "intake % --patient A1 --move-to B2 --reason mistake"})
            QCOMPARE(command(call, {store->folder()}).status, 0);
        const Intake intake = *recordOf(*store, right).intakeOn(today());
        QVERIFY(!intake.hasCopd() && intake.answers.at(u"sleep_hours"_s) == u"6");
    }

    void smallAmountsAddUpAndADeathBeforeAVisitIsQuestioned()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(200));
        recordVisit(*store, {.visit = visitOn(store.patient, -7), .quitDate = quitDate});
        recordVisit(*store, {visitOn(store.patient, 14)});
        recordVisit(*store, {visitOn(store.patient, 182, Amount::Few)});
        const auto outcome = [&] {
            return recordOf(*store, store.patient).episodes.at(0).followUp(26, {}, today()).outcome;
        };
        for (int day = 50; day < 56; ++day) {
            QCOMPARE(outcome(), Outcome::Verified);
            Visit slip = visitOn(store.patient, day);
            slip.smoked = Amount::Few;
            recordVisit(*store, {slip});
        }
        QCOMPARE(outcome(), Outcome::NotQuit);
        VERIFY_CONTAINS(command("patient edit % --id A1 --died 2024-06-01", {store->folder()}).err,
                        "would no longer count: 1");
    }

    void aRelapseInTheDiaryReachesTodayWithoutAPlan()
    {
        const TestClinic store;
        const FakeClock clock(quitDate.addDays(60));
        setQuitDate(*store, store.patient, quitDate, quitDate);
        QCOMPARE(command("diary set % --patient A1 --from 2024-04-25 --counts 20,20,20", {store->folder()}).status, 0);
        VERIFY_CONTAINS(command("today %", {store->folder()}).out, "Relapse");
    }
};

NICO_SUITE(EntryOrderTest)

} // namespace nico::test

#include "entry_order_test.moc"
