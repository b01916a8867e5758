#include "core/numeric/random.h"
#include "core/records/sessions/sampler.h"
#include "devices/exports/read_export.h"
#include "devices/recorder.h"
#include "tests/support/pty_device.h"
#include "tests/support/recording.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace nico::test {

class RecorderTest : public QObject {
    Q_OBJECT
    static constexpr double speed = 10;

    static RecordingRequest requestFor(const TestClinic& store, const QString& port, int seconds)
    {
        return test::requestFor(
            store,
            deviceFor(viewClinic(*store), simulatedPatientOf({}), {&driverNamed(u"masimo-ascii"_s), port, 9600}, speed),
            seconds);
    }

private slots:
    void aSampleIsTheLastValidReadingOfItsTwoSeconds()
    {
        Random random(1);
        for (int trial = 0; trial < 100; ++trial) {
            Sampler sampler(20);
            std::vector<std::optional<double>> expected(10), found;
            for (int second = 0; second < 24; ++second) {
                const Signal signal = random.chance(0.5) ? Signal::Good : Signal::Poor;
                if (random.chance(0.3))
                    continue;
                sampler.take(second, {signal, {{70.0 + second, 60.0}}});
                if (signal == Signal::Good && second < 20)
                    expected[second / 2] = 70 + second;
                for (const Sample& sample : sampler.takeEnded(second))
                    found.push_back(sample.values[Vital::Spo2]);
            }
            for (const Sample& sample : sampler.takeRest(true))
                found.push_back(sample.values[Vital::Spo2]);
            QVERIFY(found == expected);
        }
    }

    void theCountdownWaitsForAGoodSignalAndGapsStayGaps()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int second) {
                                     return second < 8
                                                ? masimoLine(70, 70, "000C00")
                                                : masimoLine(97, 70, second >= 18 && second < 26 ? "000820" : "000800");
                                 }),
                                 speed);
        const Session session = recordSession(requestFor(store, oximeter.port(), 30)).session;
        QVERIFY(session.complete);
        QCOMPARE(session.samples.size(), 15);
        QCOMPARE(session.samples.front().values[Vital::Spo2], 97);
        QVERIFY(session.samples[6].signal == Signal::SensorOff && session.samples[6].values == VitalValues{});
        QCOMPARE(session.summaryOf(Vital::Spo2).lowest, 97);
        QCOMPARE(session.summaryOf(Vital::Respiration).count, 0);
    }

    void samplesDuringCuffInflationAreDroppedAndRaiseNoAlert()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int second) { return masimoLine(second < 8 ? 97 : 80, 70); }), speed);
        RecordingRequest request = requestFor(store, oximeter.port(), 30);
        request.listener = [&](const RecordingState& state) {
            *request.cuffInflating = !state.session.samples.empty();
        };
        const RecordingState state = recordSession(request);
        QVERIFY(state.alerts.empty());
        QCOMPARE(state.session.samples[10].signal, Signal::Cuff);
    }

    void aPulledCableLeavesWhatWasReceived()
    {
        const TestClinic store;
        PtyDevice oximeter(scripted([](int second) { return second < 9 ? masimoLine(97, 60 + second) : QByteArray(); }),
                           speed);
        RecordingRequest request = requestFor(store, oximeter.port(), 120);
        request.listener = [&](const RecordingState& state) {
            if (state.latest.values[Vital::Pulse] == 68)
                oximeter.unplug();
        };
        const RecordingState state = recordSession(request);
        VERIFY_CONTAINS(state.trouble, "was lost");
        const Session stored = sessionOf(*store, state.session.id);
        QVERIFY(!stored.complete);
        QCOMPARE(stored.samples.back().values[Vital::Pulse], 68);
    }

    void aCableThatIsPutBackLeavesAGapAndTheSessionGoesOn()
    {
        const TestClinic store;
        const Driver& driver = driverNamed(u"contec-v7"_s);
        auto oximeter = std::make_unique<PtyDevice>(simulatorOf(driver), speed);
        const QString socket = store.path("ttyUSB0");
        QFile::link(oximeter->port(), socket);
        RecordingRequest request = test::requestFor(store, realDevice({&driver, socket, driver.baud}, speed), 60);
        request.listener = [&, plugged = 0](const RecordingState& state) mutable {
            if (state.secondsLeft <= 50 && plugged == 0) {
                ++plugged;
                oximeter.reset();
                QFile::remove(socket);
            } else if (state.secondsLeft <= 44 && plugged == 1) {
                ++plugged;
                oximeter = std::make_unique<PtyDevice>(simulatorOf(driver), speed);
                QFile::link(oximeter->port(), socket);
            }
        };
        const Session session = recordSession(request).session;
        QVERIFY(session.complete && !session.samples[7].isValid() && session.samples.back().isValid());
        const SessionWave wave = viewSession(*store, session.id).wave;
        VERIFY_NEAR(wave.rate, 60, 1.5);
        QVERIFY(std::isnan(wave.points[14 * 60]) && !std::isnan(wave.points.back()));
    }

    void aKilledProgramLeavesWhatWasReceived()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int) { return masimoLine(97, 70); }), 1);
        QProcess program;
        program.setEnvironment(QProcess::systemEnvironment() << u"LD_PRELOAD="_s + toQt(PTY_LIBRARY));
        program.start(toQt(CLI_PROGRAM), {u"record"_s, store->folder(), u"--patient=A1"_s,
                                          u"--oximeter=masimo-ascii:"_s + oximeter.port()});
        QTRY_VERIFY_WITH_TIMEOUT(databaseOf(*store).integer("SELECT count(*) FROM samples") >= 2, 30'000);
        program.kill();
        program.waitForFinished();
        const auto reopened = Clinic::open(store->folder(), nurse);
        const Session session = recordOf(*reopened, store.patient).sessions.at(0);
        QVERIFY(!session.complete && session.validSamples() >= 2);
        QCOMPARE(checkClinic(*reopened), QStringList());
    }

    void aFrozenOximeterLeavesOneSampleAndSaysWhy()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([line = masimoLine(97, 70)](int) { return line; }), speed);
        const RecordingState state = recordSession(requestFor(store, oximeter.port(), 20));
        VERIFY_CONTAINS(state.trouble, "repeats one old reading");
        QVERIFY(!state.session.complete);
        QCOMPARE(state.session.validSamples(), 1);
    }

    void aSilentOximeterStoresNothing()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int) { return QByteArray("not a monitor\r\n"); }), speed);
        VERIFY_FAILS(recordSession(requestFor(store, oximeter.port(), 120)), "ASCII 1");
        QVERIFY(recordOf(*store, store.patient).sessions.empty());
        VERIFY_FAILS(requestFor(store, simulatedPort, 120), "only in a demo clinic");
    }

    void anExportKeepsItsGapsAndIsImportedOnce()
    {
        const TestClinic store;
        QByteArray csv =
            "Session,Index,Timestamp,O2 Saturation,Beats / min,Perfusion Index,Pleth Variability,Breaths / min\n";
        for (int second = 0; second < 170; ++second)
            if (second != 100 && second != 101)
                csv += u"0,%1,%2,97,%3,2.5,30,%4\n"_s.arg(second)
                           .arg(1'700'000'000 + second)
                           .arg(40 + second)
                           .arg(second < 30 ? u"--" : u"14")
                           .toUtf8();
        const DeviceExport readings = readExport(store.write("export.csv", csv));
        QVERIFY(readings.sessionFrom(readings.bestStart()).summaryOf(Vital::Respiration).count == 60);
        Session session = readings.sessionFrom(0);
        QCOMPARE(session.samples[0].values[Vital::Pulse], 41);
        QVERIFY(!session.samples[14].values[Vital::Respiration] && session.samples[15].values[Vital::Respiration]);
        QVERIFY(session.samples[50].values == VitalValues{});
        QVERIFY(session.complete && !readings.sessionFrom(60).complete);
        session.patient = store.patient;
        QCOMPARE(importSession(*store, session).caution, QString());
        VERIFY_CONTAINS(importSession(*store, session).caution, "nothing was added");
        session.patient = store.addPatient(u"B2"_s, u"Someone Else"_s);
        VERIFY_CONTAINS(importSession(*store, session).caution, "also stored for the patient with ID A1");
        VERIFY_FAILS(readExport(store.write("other.csv", "a,b\n1,2\n")), "other.csv: No column plainly holds");
    }
};
NICO_SUITE(RecorderTest)

} // namespace nico::test

#include "recorder_test.moc"
