#include "core/base/system/files.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace nico::test {

/// The product's main job, through the window and the real libserialport.
class VisitTest : public QObject {
    Q_OBJECT
    static constexpr double speed = 12;

    static void recordFirstPatient(WindowDriver& user, const PtyDevice& oximeter)
    {
        user.expect("pickPatientDialog", [&] {
            user.type("search", u"quill"_s);
            user.click("accept");
        });
        user.click("recordSession");
        user.type("port", oximeter.port());
        user.click("start");
    }

private slots:
    void fromANewClinicToTheReport()
    {
        const Scratch scratch;
        const QString name = u"Zoë <b>Quillfeather</b>"_s;
        const PtyDevice oximeter(simulatorOf(driverNamed(u"masimo-ascii"_s)), speed);
        const PtyDevice cuff(simulatorOf(driverNamed(u"veroval-bpm25"_s)), speed);
        QString pressure, key;
        {
            WindowDriver user(speed);
            user.snap("welcome");
            user.expectForm("newClinicDialog", {{"name", u"Harbour Street"_s},
                                                {"folder", scratch.path("clinic")},
                                                {"user", nurse.user},
                                                {"password", nurse.password},
                                                {"passwordAgain", nurse.password}});
            user.expect("recoveryKeyDialog", [&] {
                key = user.find<QLabel>("recoveryKey").text();
                user.expectPdf(scratch.path("key.pdf"));
                user.click("saveKey");
                user.click("keyKept");
                user.snap("recoveryKey");
                user.click("accept");
            });
            user.click("createClinic");
            QVERIFY(!user.shows("demoNotice"));
            VERIFY_CONTAINS(textOfPdf(scratch.path("key.pdf")), key);

            user.expectForm("patientDialog", {{"name", name}, {"born", u"25.3.1980"_s}, {"phone", u"0123 456789"_s}});
            user.click("newPatient");
            QCOMPARE(user.find<QLabel>("patientName").text(), name);
            user.expect("ftndDialog", [&] {
                for (const char* answer :
                     {"item1points3", "item2points1", "item3points1", "item4points2", "item5points0", "item6points1"})
                    user.click(answer);
                VERIFY_CONTAINS(user.text(), "Total 8 of 10: Heavy. Heaviness of Smoking Index 5 of 6.");
                user.snap("ftndDialog");
                user.click("accept");
            });
            user.click("takeFtnd");

            user.click("recordPatient");
            user.type("port", oximeter.port());
            user.find("cuff").findChild<QComboBox*>(u"driver"_s)->setCurrentIndex(1);
            user.find("cuff").findChild<QComboBox*>(u"port"_s)->setEditText(cuff.port());
            user.click("readCuff");
            QTRY_VERIFY(user.text().contains(u"The monitor is ready"));
            user.type("minutes", u"2 h"_s);
            user.expect("cuffDialog", [&] {
                QVERIFY2(!user.shows("reading"), "other patients' readings must not be offered");
                pressure = user.text().section(u" mmHg"_s, 0, 0).section(u' ', -1);
                user.click("accept");
            });
            user.click("start");
            QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("countdown").text().startsWith(u"0:"), 30'000);
            QVERIFY(user.find<QLabel>("live_spo2").text().toInt() > 90);
            user.snap("recording");
            user.settle();
            VERIFY_CONTAINS(user.text(), "Heavy | 8 of 10");
            VERIFY_CONTAINS(user.text(), "The clinic has no qualified model yet. Training needs 10 smokers");
            VERIFY_CONTAINS(user.text(), "Beside published class profiles");
            user.snap("resultWithoutModel");
            user.expectPdf(scratch.path("report.pdf"));
            user.click("sessionReport");
            QVERIFY(!folderHolds(scratch.path("clinic"), u"Quillfeather"_s));
        }
        const QString report = textOfPdf(scratch.path("report.pdf"));
        for (const QString& part :
             {name, u"25 Mar 1980"_s, u"Harbour Street"_s, pressure + u" mmHg"_s, u"120 min before"_s,
              u"Total 8 of 10: Heavy"_s, u"not a certified medical device"_s})
            VERIFY_CONTAINS(report, part);
        QVERIFY(!report.contains(u"SIMULATED"));
        for (const QString& folder : {scratch.path("clinic"), QDir::homePath()})
            QVERIFY(!folderHolds(folder, u"Quillfeather"_s));

        WindowDriver user;
        user.logIn(scratch.path("clinic"));
        user.click("goPatients");
        user.type("search", u"ZOE 1980"_s);
        VERIFY_CONTAINS(user.text(), "0123 456789");
        user.choose("patientTabs", u"Sessions"_s);
        VERIFY_CONTAINS(user.text(), "Heavy | 8 of 10");
        VERIFY_CONTAINS(user.text(), pressure + u" mmHg"_s);
        const auto clinic = Clinic::open(scratch.path("clinic"), nurse);
        const Session session = recordOf(*clinic, viewPatients(*clinic).found.at(0).id).sessions.at(0);
        QVERIFY(session.complete && session.hasEnoughSignal());
        QCOMPARE(session.samples.size(), 60);
    }

    void anAlertShowsLiveAndStaysOpenUntilItIsAnswered()
    {
        const TestClinic store;
        PtyDevice oximeter(scripted([](int) { return masimoLine(86, 80); }), speed);
        WindowDriver user(speed);
        user.logIn(store->folder());
        recordFirstPatient(user, oximeter);
        VERIFY_CONTAINS(user.find<QLabel>("liveAlerts").text(), "Low oxygen saturation: 86%");
        user.type("pressure", u"126 82"_s);
        oximeter.unplug();
        user.find("recordAgain");
        VERIFY_CONTAINS(user.text(), "This session is incomplete");
        VERIFY_CONTAINS(user.text(), "126/82 mmHg");
        QVERIFY(user.text().indexOf(u"Medical alert") < user.text().indexOf(u"Level from the FTND"));
        user.snap("incomplete");

        user.click("goToday");
        user.clickCell("openAlerts", 0);
        user.expectForm("textDialog", {{"text", u"Doctor called"_s}});
        user.click("alertAction");
        VERIFY_CONTAINS(user.text(), "Closed by nurse");
        user.click("goToday");
        user.see(u"There are no open alerts."_s);
    }

    void tooLittleSignalIsSaidWithAnOfferToRecordAgain()
    {
        const TestClinic store;
        const PtyDevice oximeter(
            scripted([](int second) { return masimoLine(97, 70, second < 40 ? "000800" : "000820"); }), 2 * speed);
        WindowDriver user(2 * speed);
        user.logIn(store->folder());
        recordFirstPatient(user, oximeter);
        user.find("recordAgain");
        VERIFY_CONTAINS(user.text(), "There was too little valid signal");
        user.click("recordAgain");
        QVERIFY2(user.shows("stop"), "with the oximeter set up, one click starts the recording");
    }

    void aNewcomerRecordsAndPrintsInTheDemo()
    {
        const Scratch scratch;
        WindowDriver user;
        user.openDemo();

        user.expect("pickPatientDialog", [&] {
            user.type("search", u"D003"_s);
            user.click("accept");
        });
        user.click("recordSession");
        user.expectForm("cuffDialog");
        user.click("start");
        user.settle();
        VERIFY_CONTAINS(user.text(), "the version that left them out");
        VERIFY_CONTAINS(user.text(), "SIMULATED");
        user.expectPdf(scratch.path("report.pdf"));
        user.click("sessionReport");
        const QString report = textOfPdf(scratch.path("report.pdf"));
        VERIFY_CONTAINS(report, "Evidence for the estimate: Session LDA");
        QCOMPARE(report.count(u"SIMULATED DATA"), report.count(u"not a certified medical device"));
    }
};
NICO_SUITE(VisitTest)

} // namespace nico::test

#include "visit_test.moc"
