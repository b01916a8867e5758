#include "tests/support/records.h"
#include "tests/support/window_driver.h"

namespace nico::test {

/// What was entered on the wrong patient, late or out of order is put right through the window.
class CorrectionsTest : public QObject {
    Q_OBJECT

    static inline const QDate quitDate{2024, 3, 1};

    static void giveReason(WindowDriver& user, const char* picture, const QStringList& shown)
    {
        user.expect("textDialog", [&user, picture, shown] {
            for (const QString& part : shown)
                VERIFY_CONTAINS(user.text(), part);
            user.type("text", u"Wrong patient"_s);
            user.snap(picture);
            user.click("accept");
        });
    }

private slots:
    void aVisitIsMovedAndThenVoidedWithAllThatItSet()
    {
        const FakeClock clock(quitDate.addDays(-7));
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        const Id right = store.addPatient(u"B2"_s, u"Second Person"_s);
        user.expectForm("visitDialog",
                        {{"quitDate", u"1 Mar"_s}, {"medicines", u"clozapine"_s}, {"appointment", u"8 Mar 09:30"_s}});
        user.click("takeVisit");

        user.expectForm("pickPatientDialog", {{"search", u"second"_s}});
        giveReason(user, "moveVisit", {u"To: Second Person"_s, u"clozapine"_s, u"1 Mar 2024"_s, u"8 Mar 2024"_s});
        user.trigger("moveVisit");
        user.settle();
        const auto isBare = [&](Id patient) {
            const PatientRecord record = recordOf(*store, patient);
            return record.episodes.empty() && record.patient.medicines.isEmpty() && !record.bookedAppointment();
        };
        QVERIFY(isBare(store.patient) && !isBare(right));

        user.choose("patientTabs", u"Visits"_s);
        giveReason(user, "voidVisit", {u"Second Person"_s, u"This is taken back"_s, u"clozapine"_s});
        user.trigger("voidVisit");
        user.settle();
        QVERIFY(isBare(right));
    }

    void aPerfectQuitterIsAskedOnlyAboutTheTimeSinceTheQuitDate()
    {
        const FakeClock clock(quitDate.addDays(28));
        const TestClinic store;
        recordVisit(*store, {.visit = {.patient = store.patient, .seen = now().addDays(-35)}, .quitDate = quitDate});
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("visitDialog", [&] {
            VERIFY_CONTAINS(user.text(), "Smoked since quitting, 1 Mar");
            user.click("smoked0");
            user.click("sinceGrace0");
            user.type("co", u"3"_s);
            user.snap("perfectQuitter");
            user.click("accept");
        });
        user.click("takeVisit");
        user.see(u"Quit, CO-verified"_s);
    }

    void aPastQuitDateAsksHowTheAttemptBegan()
    {
        const FakeClock clock(quitDate.addDays(10));
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("quitDateDialog", [&] {
            QVERIFY(!user.shows("origin"));
            user.type("quitDate", u"1 Mar"_s);
            user.choose("origin", u"before coming"_s);
            user.snap("pastQuitDate");
            user.expect("question", [&] {
                VERIFY_CONTAINS(user.text(), "left out of the service's figures");
                user.click("accept");
            });
            user.click("accept");
        });
        user.click("setQuitDate");
        user.settle();
        QVERIFY(recordOf(*store, store.patient).episodes.at(0).beganBeforeCare);
    }

    void aFollowUpThatWasEnteredBeforeItsQuitDateIsOfferedAndTheSavedVisitIsOnShow()
    {
        const FakeClock clock(quitDate.addDays(60));
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("visitDialog", [&] {
            user.type("date", u"29 Mar"_s);
            user.click("smoked0");
            user.type("co", u"3"_s);
            user.click("accept");
        });
        user.click("takeVisit");
        user.expectForm("visitDialog", {{"date", u"23 Feb"_s}, {"quitDate", u"1 Mar"_s}});
        user.expect("question");
        user.expectForm("visitDialog");
        user.click("takeVisit");
        user.see(u"Quit, CO-verified"_s);
        user.expectForm("visitDialog", {{"perDay", u"20"_s}});
        user.click("takeVisit");
        VERIFY_CONTAINS(user.text(), "Visit of 30 Apr 2024");
    }
};

NICO_SUITE(CorrectionsTest)

} // namespace nico::test

#include "corrections_test.moc"
