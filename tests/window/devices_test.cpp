#include "core/base/system/files.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"
#include "ui/pages/record/device_picker.h"

namespace nico::test {

class DevicesTest : public QObject {
    Q_OBJECT

private slots:
    void aContecIsTestedRecordedAndItsWaveIsReported()
    {
        const TestClinic store;
        const PtyDevice oximeter(simulatorOf(driverNamed(u"contec-v7"_s)), 10);
        WindowDriver user(10);
        user.openPatientOf(store);
        user.click("recordPatient");
        user.choose("driver", u"any generation"_s);
        user.type("port", oximeter.port());
        user.click("testDevice");
        QTRY_VERIFY(user.text().contains(u"9-byte serial answers. SpO₂"));
        user.expectFile(store.path("trace.txt"));
        user.click("saveTrace");
        QVERIFY(readFile(store.path("trace.txt")).contains("> 7d81a1"));

        user.click("start");
        user.find("liveWave");
        QTest::qWait(3000);
        user.snap("liveWave");
        user.find("sessionReport");
        VERIFY_CONTAINS(user.text(), "Derived from the pulse wave");
        const Session session = recordOf(*store, store.patient).sessions.at(0);
        QCOMPARE(session.device, u"contec-v7"_s);
        VERIFY_NEAR(session.derived.value_or(PulseMeasures{})[Measure::Pulse], session.summaryOf(Vital::Pulse).mean,
                    1.5);
        user.expectPdf(store.path("report.pdf"));
        user.click("sessionReport");
        VERIFY_CONTAINS(textOfPdf(store.path("report.pdf")), "RMSSD (ms)");
    }

    void pluggingAndUnpluggingAreNoticed()
    {
        const TestClinic store;
        Desk desk(store->reopen(), viewClinic(*store), 1);
        DevicePicker picker(desk, DeviceKind::Cuff);
        const auto shown = [&] {
            return QStringList{picker.findChild<QComboBox*>(u"driver"_s)->currentText(),
                               picker.findChild<QComboBox*>(u"port"_s)->currentText(),
                               picker.findChild<QLabel*>(u"deviceStatus"_s)->text()}
                .join(u" | ");
        };
        const PortEntry builtIn{u"/dev/ttyS0"_s};
        picker.offer({builtIn});
        QVERIFY(!picker.hasDriver());
        picker.offer({builtIn, {u"/dev/ttyUSB0"_s, u"USB-Serial"_s, {0x067b, 0x2303}}});
        VERIFY_CONTAINS(shown(), "Typed by hand |  | Plugged in: Perhaps the Veroval BPM25");
        picker.findChild<QComboBox*>(u"driver"_s)->setCurrentText(u"Veroval BPM25"_s);
        VERIFY_CONTAINS(shown(), "Veroval BPM25 | /dev/ttyUSB0");
        picker.offer({builtIn});
        VERIFY_CONTAINS(shown(), "has been unplugged");
        picker.offer({builtIn, {u"/dev/ttyUSB1"_s, {}, {0x067b, 0x2303}}});
        VERIFY_CONTAINS(shown(), "Veroval BPM25 | /dev/ttyUSB1");

        DevicePicker oximeter(desk, DeviceKind::Oximeter);
        oximeter.offer({builtIn, {u"/dev/hidraw2"_s, {}, {0x28e9, 0x028a}, true}});
        QVERIFY(oximeter.findChild<QComboBox*>(u"driver"_s)->currentData() == u"contec"_s && oximeter.hasPort());
    }

    void anyTableIsMappedAndAPressureIsAdded()
    {
        const TestClinic store;
        QByteArray log = "t,Left,Right\n";
        for (int second = 0; second < 600; ++second)
            log += u"%1,%2,%3\n"_s.arg(second)
                       .arg(second < 200 ? 0 : 96)
                       .arg(second < 200 ? 0 : 70 + second / 50)
                       .toLatin1();
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Sessions"_s);
        user.expectFile(store.write("log.csv", log));
        user.expect("readingDialog", [&] {
            user.choose("pick_Left", u"SpO₂"_s);
            user.choose("pick_Right", u"Pulse"_s);
            user.see(u"do not say their day"_s);
            user.type("started", u"2024-03-04 09:00"_s);
            user.snap("mapping");
            user.click("accept");
        });
        user.expectForm("importDialog");
        user.click("importFile");
        user.expectFile(store.write(
            "omron.csv", "Measurement Date,SYS(mmHg),DIA(mmHg)\n2024/03/01 09:00,150,95\n2024/03/04 09:10,130,80\n"));
        user.expectForm("readingDialog");
        user.expectForm("pressureDialog");
        user.click("importFile");
        const Session session = recordOf(*store, store.patient).sessions.at(0);
        QCOMPARE(session.validSamples(), 60);
        QCOMPARE(session.pressure.value_or(BloodPressure{}).text(), u"130/80"_s);
    }
};

NICO_SUITE(DevicesTest)

} // namespace nico::test

#include "devices_test.moc"
