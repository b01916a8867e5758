#include "core/records/simulated/simulated_patient.h"
#include "devices/attached.h"
#include "devices/connection_check.h"
#include "devices/cuff_reader.h"
#include "devices/ports/serial_port.h"
#include "devices/recorder.h"
#include "devices/simulated_port.h"
#include "devices/wire_trace.h"
#include "tests/support/pty_device.h"
#include "tests/support/recording.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

namespace nico::test {

/// What every driver must pass. A serial one is reached through libserialport, and a HID one without hidapi.
class DriversTest : public QObject {
    Q_OBJECT

    static void addDrivers(DeviceKind kind)
    {
        QTest::addColumn<QString>("id");
        for (const Driver& driver : knownDrivers())
            if (driver.kind == kind && driver.simulate)
                QTest::newRow(qPrintable(driver.id)) << driver.id;
    }
    static const Driver& driverOfRow()
    {
        QFETCH(QString, id);
        return driverNamed(id);
    }

    struct Rig {
        std::unique_ptr<PtyDevice> pty;
        Device device;

        Rig(const Driver& driver, std::unique_ptr<Simulator> simulator, double speed)
        {
            if (driver.link == Link::Hid) {
                device = {&driver, simulatedLine(std::move(simulator), speed), speed};
            } else {
                pty = std::make_unique<PtyDevice>(std::move(simulator), speed);
                device = realDevice({&driver, pty->port(), driver.baud == unknownBaud ? 115200 : driver.baud}, speed);
            }
        }
    };

    /// What the simulator sends in each tenth of a second, with the driver talking to it until `talksUntil`.
    static QByteArrayList converse(const Driver& driver, int seconds, int talksUntil = 1000)
    {
        const auto simulator = simulatorOf(driver);
        const auto decoder = driver.makeDecoder();
        QByteArrayList pieces;
        for (int tenth = 0; tenth < 10 * seconds; ++tenth) {
            QByteArray piece = simulator->exchange({}, tenth / 10.0);
            for (const QByteArray& message :
                 tenth < 10 * talksUntil ? decoder->commandsDue(tenth / 10.0) : QByteArrayList())
                piece += simulator->exchange(message, tenth / 10.0);
            decoder->feed(piece);
            pieces << piece;
        }
        return pieces;
    }
    static QByteArray noiseOf(int size, Random& random)
    {
        QByteArray noise(size, 0);
        std::ranges::generate(noise, [&] { return random.below(256); });
        return noise;
    }
    static std::unique_ptr<Simulator> silence()
    {
        return scripted([](int) { return QByteArray(); });
    }

private slots:
    void anOximeterIsReadHoweverItsBytesAreSplit_data() { addDrivers(DeviceKind::Oximeter); }
    void anOximeterIsReadHoweverItsBytesAreSplit()
    {
        const Driver& driver = driverOfRow();
        const QByteArray bytes = converse(driver, 12).join();
        const auto whole = driver.makeDecoder(), piecewise = driver.makeDecoder();
        const auto expected = whole->feed(bytes);
        QVERIFY(expected.back().isValid());
        // No finger at first: no value, and least of all a zero.
        QVERIFY(expected.front().values == VitalValues{} && !expected.front().isValid());
        std::vector<Reading> readings;
        for (const char byte : bytes)
            std::ranges::copy(piecewise->feed(QByteArray(1, byte)), std::back_inserter(readings));
        QVERIFY(readings == expected);
        VERIFY_NEAR(summarise(piecewise->takeWave()).count, 9.4 * driver.waveRate, 0.2 * driver.waveRate);
    }

    void noiseGivesNoReadingAndTheDriverRecovers_data() { addDrivers(DeviceKind::Oximeter); }
    void noiseGivesNoReadingAndTheDriverRecovers()
    {
        const Driver& driver = driverOfRow();
        Random random(1);
        QVERIFY(std::ranges::none_of(driver.makeDecoder()->feed(noiseOf(4000, random)), &Reading::isValid));
        const QByteArrayList pieces = converse(driver, 40);
        const auto clean = driver.makeDecoder()->feed(pieces.join());
        const auto decoder = driver.makeDecoder();
        std::vector<Reading> readings;
        for (int i = 0; i < pieces.size(); ++i)
            std::ranges::copy(decoder->feed(pieces[i] + (i % 70 == 5 ? noiseOf(40, random) + "\n" : QByteArray())),
                              std::back_inserter(readings));
        QVERIFY(readings.size() > 0.8 * clean.size() && readings.back() == clean.back());
        QVERIFY(std::ranges::all_of(
            readings, [&](const Reading& reading) { return !reading.isValid() || contains(clean, reading); }));
    }

    void aBadChecksumIsNeverMisread()
    {
        for (const QString& id : {u"contec-hid"_s, u"nonin-2"_s, u"nonin-7"_s}) {
            const Driver& driver = driverNamed(id);
            const QByteArray bytes = converse(driver, 5).mid(39, 4).join().replace(QByteArray(40, 0), {});
            const auto clean = driver.makeDecoder()->feed(bytes);
            QVERIFY(!clean.empty());
            for (int bit = 0; bit < 8 * bytes.size(); ++bit) {
                QByteArray damaged = bytes;
                damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
                for (const Reading& reading : driver.makeDecoder()->feed(damaged))
                    QVERIFY2(contains(clean, reading), qPrintable(id));
            }
        }
    }

    void keepAlivesHoldTheStreamThatWouldEnd()
    {
        for (const QString& id : {u"contec-hid"_s, u"contec-v7"_s}) {
            QVERIFY(converse(driverNamed(id), 60, 10).last(100).join().isEmpty());
            QVERIFY(!converse(driverNamed(id), 130).mid(20).contains(QByteArray()));
        }
    }

    void anOximeterRecords_data() { addDrivers(DeviceKind::Oximeter); }
    void anOximeterRecords()
    {
        const Driver& driver = driverOfRow();
        const TestClinic store;
        const Rig rig(driver, simulatorOf(driver), 20);
        const Session session = sessionOf(*store, recordSession(requestFor(store, rig.device, 24)).session.id);
        QVERIFY(session.complete && session.hasEnoughSignal());
        VERIFY_NEAR(session.summaryOf(Vital::Pulse).mean, SimulatedPatient(Level::NonSmoker, 1).usualPulse(), 10);
        QCOMPARE(session.derived.has_value(), driver.waveRate > 0);
    }

    void silenceAndAnotherProtocolAreToldApart_data() { addDrivers(DeviceKind::Oximeter); }
    void silenceAndAnotherProtocolAreToldApart()
    {
        const Driver& driver = driverOfRow();
        VERIFY_FAILS(checkConnection(Rig(driver, silence(), 50).device), "is silent. " + driver.silenceAdvice);
        VERIFY_FAILS(
            checkConnection(Rig(driver, scripted([](int) { return QByteArray("$GPGGA,123519,4807\r\n"); }), 50).device),
            "Check the choice of device");
    }

    void theContecsGenerationIsFound()
    {
        for (const QString& id : {u"contec-v7"_s, u"contec-legacy"_s}) {
            const PtyDevice oximeter(simulatorOf(driverNamed(id)), 10);
            const auto trace = std::make_shared<WireTrace>();
            VERIFY_CONTAINS(
                checkConnection(trace->watch(realDevice(DeviceAddress::parse(u"contec:"_s + oximeter.port()), 10))),
                driverNamed(id).name + u" answers. SpO₂"_s);
            VERIFY_CONTAINS(QString::fromLatin1(trace->text()), " > 7d81a1808080808080\n");
        }
        QCOMPARE(likelyDriver({u"/dev/hidraw3"_s, {}, {0x28e9, 0x028a}, true})->id, u"contec"_s);
        QVERIFY(!likelyDriver({u"/dev/ttyS0"_s}));
    }

    void aCuffOffersOnlyItsNewReading_data() { addDrivers(DeviceKind::Cuff); }
    void aCuffOffersOnlyItsNewReading()
    {
        // A serial reply comes a byte at a time.
        struct Trickle : Simulator {
            std::unique_ptr<Simulator> device;
            QByteArray waiting;
            QByteArray exchange(const QByteArray& received, double seconds) override
            {
                QByteArray first = (waiting += device->exchange(received, seconds)).left(1);
                waiting.remove(0, 1);
                return first;
            }
        };
        const Driver& driver = driverOfRow();
        auto trickle = std::make_unique<Trickle>();
        trickle->device = simulatorOf(driver);
        const Rig rig(driver, driver.link == Link::Hid ? simulatorOf(driver) : std::move(trickle), 20);
        CuffReader reader(rig.device);
        VERIFY_FAILS(reader.newReadings(), "was not read before");
        QCOMPARE(reader.readBaseline(), driver.download ? 2 : 0);
        QTest::qWait(driver.download ? 0 : 300);
        const auto readings = reader.newReadings();
        QCOMPARE(readings.size(), 1);
        QCOMPARE(readings[0].pressure.text(), SimulatedPatient(Level::NonSmoker, 1).pressure().text());
        QCOMPARE(readings[0].pulse, SimulatedPatient(Level::NonSmoker, 1).usualPulse());
        reader.readBaseline();
        QVERIFY(reader.newReadings().empty());
    }

    void aSilentOrGarbledCuffGivesNoReading_data() { addDrivers(DeviceKind::Cuff); }
    void aSilentOrGarbledCuffGivesNoReading()
    {
        struct Garbler : Simulator {
            Random random{1};
            bool speaksFirst = true;
            QByteArray exchange(const QByteArray& received, double) override
            {
                return received.isEmpty() && !std::exchange(speaksFirst, false) ? QByteArray() : noiseOf(9000, random);
            }
        };
        const Driver& driver = driverOfRow();
        const auto read = [&](std::unique_ptr<Simulator> simulator) {
            CuffReader reader({&driver, simulatedLine(std::move(simulator), 1)});
            reader.readBaseline();
            return reader.newReadings();
        };
        VERIFY_FAILS(read(std::make_unique<Garbler>()), "another model");
        if (driver.download)
            VERIFY_FAILS(read(silence()), "does not answer. " + driver.silenceAdvice);
        else
            QVERIFY(read(silence()).empty());
    }

    void aBusyPortAnUnknownSpeedAndAnAbsentDeviceNameTheRemedy()
    {
        const PtyDevice oximeter(silence(), 1);
        const auto holder = openSerialPort(oximeter.port(), 9600);
        VERIFY_FAILS(openSerialPort(oximeter.port(), 9600), "Another program is using");
        VERIFY_FAILS(realDevice(DeviceAddress::parse(u"berrymed:/dev/ttyUSB0"_s)), "Set the baud rate");
        VERIFY_FAILS(checkConnection(realDevice(DeviceAddress::parse(u"contec-hid:/no/hidraw"_s))), "Check the cable");
    }
};

NICO_SUITE(DriversTest)

} // namespace nico::test

#include "drivers_test.moc"
