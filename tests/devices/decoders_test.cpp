#include "core/base/random.h"
#include "core/base/sequence.h"
#include "devices/cuff_reader.h"
#include "devices/serial_port.h"
#include "tests/support/pty_device.h"
#include "tests/support/suite.h"

namespace nico::test {

class DecodersTest : public QObject {
    Q_OBJECT

    static QByteArray decoded(const char* driver, const QByteArray& capture)
    {
        const QByteArray csv = decodeCapture(driverNamed(toQt(driver)), capture);
        return csv.mid(csv.indexOf('\n') + 1);
    }

    static CuffReader readerOn(const PtyDevice& monitor)
    {
        return CuffReader(
            {&driverNamed(u"veroval-bpm25"_s), [port = monitor.port()] { return openSerialPort(port, 19200); }});
    }

private slots:
    void masimoFieldsAreFoundByKeyAndJudgedByTheirBits()
    {
        const auto line = [](const char* tokens) {
            return decoded("masimo-ascii", QByteArray("11/30/26 08:00:01 SN=0000000001 ") + tokens);
        };
        QCOMPARE(line("SPO2=095% BPM=061 PI=11.20% DESAT=-- PIDELTA=+03 ALARM=0010 EXC=000800"), "95,61,,11.2,,good\n");
        QCOMPARE(line("SPO2=095 BPM=--- PI=00.40 NEW=7 PVI=021 ALARM=000000 EXC=0000800 EXC1=000000FF\r\n"),
                 "95,,,0.4,21,good\n");
        QCOMPARE(line("SPO2=095% BPM=061 PI=--.--% EXC=0000C00"), "95,61,,,,poor\n");
        QCOMPARE(line("SPO2=095% BPM=061 PI=--.--% EXC=000824"), ",,,,,sensor-off\n");
        QCOMPARE(line("SPO2=---% BPM=--- PI=--.--% EXC=000000"), ",,,,,searching\n");
        QCOMPARE(line("SPO2=000% BPM=000 PI=00.00% EXC=000800"), ",,,,,searching\n");
    }

    void aMasimoLineThatLostAnEndIsNeverMisread()
    {
        const QByteArray broken = masimoLine(88, 120, "000820").trimmed(), whole = masimoLine(97, 70);
        for (int cut = 1; cut < broken.size(); ++cut)
            for (const QByteArray& noise : {broken.mid(cut) + "\r\n", broken.left(cut) + "\r\n", broken.left(cut)})
                QCOMPARE(decoded("masimo-ascii", noise + whole), "97,70,,2.5,,good\n");
    }

    void everyOximeterDecodesItsSimulatorHoweverTheBytesAreSplit()
    {
        Random random(1);
        for (const Driver& driver : knownDrivers()) {
            if (driver.kind != DeviceKind::Oximeter)
                continue;
            const QByteArray bytes = simulatorOf(driver)->exchange({}, 19.5);
            const auto expected = driver.makeDecoder()->feed(bytes);
            QCOMPARE(expected.size(), 20);
            QVERIFY(!expected.front().isValid() && expected.back().isValid());
            for (const int longest : {1, 7, 300}) {
                const auto decoder = driver.makeDecoder();
                QByteArray noise(9000, 0);
                std::ranges::generate(noise, [&] { return random.below(256); });
                std::vector<Reading> readings = decoder->feed(noise);
                for (int start = 0, length = 0; start < bytes.size(); start += length)
                    std::ranges::copy(decoder->feed(bytes.mid(start, length = 1 + random.below(longest))),
                                      std::back_inserter(readings));
                QVERIFY(readings == expected);
            }
        }
    }

    void aVerovalReplyNeedsItsChecksum()
    {
        const QByteArray reply = QByteArray::fromHex("A6F901 0201008C005A0150 0B1E07EA1005 63");
        QCOMPARE(decoded("veroval-bpm25", "\xA6\xF9noise" + reply), "140,90,80,1,2,2026-11-30 16:05\n");
        for (int i = 0; i < reply.size(); ++i) {
            QByteArray damaged = reply;
            damaged[i] = static_cast<char>(damaged[i] ^ 4);
            VERIFY_FAILS(decoded("veroval-bpm25", damaged), "holds no reading");
        }
    }

    void onlyTheVerovalsNewReadingIsOffered()
    {
        const PtyDevice monitor(simulatorOf(driverNamed(u"veroval-bpm25"_s)), 1);
        CuffReader reader = readerOn(monitor);
        VERIFY_FAILS(reader.newReadings(), "was not read before");
        reader.noteMemory();
        QCOMPARE(reader.newReadings().size(), 1);
        reader.noteMemory();
        QVERIFY(reader.newReadings().empty());
    }

    void aSilentMonitorAndAMissingPortNameTheRemedy()
    {
        const PtyDevice monitor(scripted([](int) { return QByteArray(); }), 1);
        VERIFY_FAILS(readerOn(monitor).noteMemory(), "PC mode");
        VERIFY_FAILS(openSerialPort(u"/dev/no-such-port"_s, 9600), "Check the cable");
    }
};
NICO_SUITE(DecodersTest)

} // namespace nico::test

#include "decoders_test.moc"
