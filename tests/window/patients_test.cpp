#include "tests/support/records.h"
#include "tests/support/window_driver.h"

#include <QAbstractItemModelTester>
#include <QLabel>

namespace nico::test {

class PatientsTest : public QObject {
    Q_OBJECT

private slots:
    void aWrongPasswordIsNamedAndTheRecoveryKeySetsANewOne()
    {
        const TestClinic store;
        WindowDriver user;
        user.expect("loginDialog", [&] {
            user.type("folder", store->folder());
            user.type("user", nurse.user);
            user.type("password", u"not the one"_s);
            user.click("accept");
            VERIFY_CONTAINS(user.text(), "The user name or the password is wrong.");
            user.snap("login");
            user.expectForm("recoveryDialog", {{"key", store.recoveryKey.toLower()},
                                               {"password", u"a new one!"_s},
                                               {"passwordAgain", u"a new one!"_s}});
            user.click("forgot");
        });
        user.click("openClinic");
        QVERIFY(user.shows("goToday"));
        QVERIFY(Clinic::open(store->folder(), {nurse.user, u"a new one!"_s}));
    }

    void aLikelyDuplicateAsksFirstAndBadInputKeepsTheForm()
    {
        const TestClinic store;
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goPatients");
        const QAbstractItemModelTester tester(user.find<GridView>("patientList").model());
        user.expect("patientDialog", [&] {
            user.type("name", u"QUILLFEATHER, Zoe"_s);
            user.type("born", u"03/02/1970"_s);
            user.click("accept");
            VERIFY_CONTAINS(user.text(), "could be 3 Feb 1970 or 2 Mar 1970");
            user.type("born", u"3 feb 1970"_s);
            user.expect("question", [&] {
                VERIFY_CONTAINS(user.text(), "Zoë Quillfeather, born 3 Feb 1970, ID A1");
                user.click("accept");
            });
            user.click("accept");
        });
        user.click("newPatient");
        QCOMPARE(patientCount(*store), 2);
        user.expectForm("patientDialog", {{"name", u"Someone Else"_s}});
        user.click("editPatient");
        QCOMPARE(viewPatients(*store, u"else"_s).found.size(), 1);
    }

    void aSessionIsMovedAndVoidedWithReasons()
    {
        const TestClinic store;
        const Id other = store.addPatient(u"B2"_s, u"Second Patient"_s),
                 session = addSession(*store, steadySession(store.patient));
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Sessions"_s);
        user.expect("pickPatientDialog", [&] {
            user.type("search", u"second"_s);
            user.click("accept");
        });
        user.expectForm("textDialog", {{"text", u"Wrong row clicked"_s}});
        user.trigger("moveSession");
        QCOMPARE(sessionOf(*store, session).patient, other);
        QCOMPARE(user.find<QLabel>("patientName").text(), u"Second Patient"_s);
        VERIFY_CONTAINS(user.text(), "Wrong row clicked");
        user.expectForm("textDialog", {{"text", u"Nail polish"_s}});
        user.trigger("voidSession");
        VERIFY_CONTAINS(user.text(), "This session was voided: Nail polish");
    }

    void anExportIsImported()
    {
        const TestClinic store;
        QByteArray csv = "Timestamp,O2 Saturation,Beats / min\n";
        for (int second = 0; second < 200; ++second)
            csv += QByteArray::number(1'700'000'000 + second) + (second < 50 ? ",--,--\n" : ",96,81\n");
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Sessions"_s);
        user.expectFile(store.write("export.csv", csv));
        user.expectForm("readingDialog");
        user.expectForm("importDialog", {{"pressure", u"131/84"_s}});
        user.click("importFile");
        VERIFY_CONTAINS(user.text(), "60 of 60 samples");
        VERIFY_CONTAINS(user.text(), "131/84 mmHg");
    }

    void theBandingCanBeChanged()
    {
        const TestClinic store;
        addFtnd(*store,
                {.patient = store.patient, .taken = QDateTime::currentDateTime(), .points = {3, 1, 0, 0, 0, 0}});
        WindowDriver user;
        user.openPatientOf(store);
        VERIFY_CONTAINS(user.text(), "Moderate | 4 of 10. Banding: light 0–3, moderate 4–6, heavy 7–10");
        user.click("goService");
        user.choose("serviceTabs", u"Settings"_s);
        user.expectForm("bandingDialog", {{"moderateFrom", u"5"_s}});
        user.click("editBanding");
        user.choose("serviceTabs", u"Backups"_s);
        user.click("checkStore");
        VERIFY_CONTAINS(user.find<QLabel>("findings").text(), "are whole");
        user.click("goPatients");
        VERIFY_CONTAINS(user.text(), "Light | 4 of 10. Banding: light 0–4, moderate 5–6, heavy 7–10");
    }

    void theDemoShowsAnEstimateBesideTheFtnd()
    {
        WindowDriver user;
        user.openDemo();
        user.click("goPatients");
        QCOMPARE(user.find<GridView>("patientList").grid().rows.size(), 123);
        user.find<GridView>("patientList").selectRow(2);
        user.snap("patient");
        user.choose("patientTabs", u"Sessions"_s);
        VERIFY_CONTAINS(user.text(), "people whom it had not seen");
        user.snap("session");
    }
};
NICO_SUITE(PatientsTest)

} // namespace nico::test

#include "patients_test.moc"
