#include "core/base/sequence.h"
#include "core/numeric/random.h"
#include "devices/connection_check.h"
#include "devices/cuff_reader.h"
#include "devices/drivers/bytes.h"
#include "devices/oximeter_link.h"
#include "devices/ports/serial_port.h"
#include "devices/simulated_port.h"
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

    /// Of a Radical-7 with a poor signal, whose EXC has a digit to spare.
    static QByteArray radicalLine(int second, int spo2, int pulse)
    {
        return QString::asprintf("11/30/26 08:00:%02d SN=0000000001 SPO2=%03d%% BPM=%03d PI=10.55 SPCO=--%% PVI=021 "
                                 "ALARM=000000 EXC=0000C00 EXC1=00000000\r\n",
                                 second, spo2, pulse)
            .toLatin1();
    }

    /// The signal of each packet, as G or P, with a beat every second whose status is given.
    static QByteArray noninSignals(int format, int firstFrameOfBeat, const std::vector<int>& beats)
    {
        const std::array<int, 25> slotValues{0, 60, 96};
        QByteArray capture, letters;
        for (int frame = 0; frame < 75 * sizeOf(beats); ++frame) {
            const bool isInBeat = frame % 75 >= firstFrameOfBeat && frame % 75 < firstFrameOfBeat + 12;
            const int status = topBit | (frame % 25 == 0) | (isInBeat ? beats[frame / 75] : 0),
                      slot = slotValues[frame % 25];
            const QByteArray bytes = format == 2 ? byteArray({1, status, 16, slot}) : byteArray({status, 16, 16, slot});
            capture += bytes + byteArray({checksumOf(bytesOf(bytes))});
        }
        for (const Reading& reading : driverNamed(u"nonin-%1"_s.arg(format)).makeDecoder()->feed(capture))
            letters += reading.signal == Signal::Good ? 'G' : 'P';
        return letters;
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

    void aMasimoNumberThatLostADigitIsNoReading()
    {
        for (const char* tokens :
             {"SPO2=07% BPM=061 PI=11.20%", "SPO2=097% BPM=12 PI=11.20%", "SPO2=097% BPM=061 PI=1.20%",
              "SPO2=061 PI=11.20%", "SPO2=097% BPM=0SPO2=080% BPM=061", "SPO2=097% BPM=061 SPO2=080% BPM=130"})
            VERIFY_FAILS(decoded("masimo-ascii", "11/30/26 08:00:01 " + QByteArray(tokens) + " EXC=000800"),
                         "holds no reading");
    }

    void masimoLinesThatLostAnyRunOfBytesAreNeverMisread()
    {
        const Driver& driver = driverNamed(u"masimo-ascii"_s);
        const QByteArray first = radicalLine(0, 95, 60), last = radicalLine(3, 96, 61),
                         middle = radicalLine(1, 100, 108) + radicalLine(2, 87, 79);
        const auto clean = driver.makeDecoder()->feed(first + middle + last);
        QCOMPARE(clean.size(), 4);
        for (int start = 0; start < first.size(); ++start)
            for (int lost = 1; start + lost <= middle.size(); ++lost) {
                // To lose exactly one line's length leaves a line of the right form.
                if (lost == first.size())
                    continue;
                const QByteArray damaged = QByteArray(middle).remove(start, lost);
                const auto readings = driver.makeDecoder()->feed(first + damaged + last);
                for (const Reading& reading : readings)
                    QVERIFY2(contains(clean, reading), damaged.constData());
            }
    }

    void aMasimosNewLayoutIsSoonFollowed()
    {
        QByteArray capture;
        for (int second = 0; second < 10; ++second)
            capture += second < 5 ? radicalLine(second, 95, 60) : radicalLine(second, 90, 60).replace("--%", "02.5%");
        QCOMPARE(decoded("masimo-ascii", capture),
                 QByteArray("95,60,,10.55,21,poor\n").repeated(5) + QByteArray("90,60,,10.55,21,poor\n").repeated(3));
    }

    void aFrozenMasimoLineCountsOnce()
    {
        const QByteArray frozen = masimoLine(97, 70);
        QCOMPARE(decoded("masimo-ascii", frozen.repeated(120) + masimoLine(97, 70)),
                 QByteArray("97,70,,2.5,,good\n").repeated(2));
    }

    void aNoninBeatsFlagsStandUntilTheNextBeat()
    {
        constexpr int good = 0x02, poor = 0x04, marginal = 0x06, artefact = 0x22;
        for (const int format : {2, 7})
            for (const int firstFrame : {4, 8, 13})
                for (const int flagged : {poor, artefact})
                    QCOMPARE(noninSignals(format, firstFrame, {good, flagged, flagged, marginal, good}),
                             "GGGGPPPPPPPGGGG");
    }

    void aContecInDemoModeGivesNothingAndSaysSo()
    {
        const auto hex = QByteArray::fromHex;
        const QByteArray demoPoint = hex("EB000627445C"), realPoint = hex("EB000627041C"),
                         numbers = hex("EB0104515F7F001F");
        const Driver& driver = driverNamed(u"contec-hid"_s);
        const auto decoder = driver.makeDecoder();
        QVERIFY(decoder->feed(demoPoint + numbers + realPoint + numbers).empty());
        QCOMPARE(summarise(decoder->takeWave()).count, 0);
        QCOMPARE(decoded("contec-hid", demoPoint + numbers + realPoint.repeated(59) + numbers), "95,81,,,,good\n");
        VERIFY_FAILS(decoded("contec-hid", demoPoint + numbers), "demo mode");

        Device anyContec{&driverNamed(u"contec"_s)};
        anyContec.generations = {{&driver, simulatedLine(scripted([&](int) { return demoPoint + numbers; }), 20), 20}};
        VERIFY_FAILS(checkConnection(anyContec), "demo mode");
    }

    void eachProtocolsFramesAreReadAsItsDocumentsSay_data()
    {
        QTest::addColumn<QByteArray>("driver");
        QTest::addColumn<QByteArray>("capture");
        QTest::addColumn<QByteArray>("csv");
        const auto add = [](const char* name, const char* driver, const QByteArray& capture, const char* csv) {
            QTest::addRow("%s: %s", driver, name) << QByteArray(driver) << capture << QByteArray(csv);
        };
        const auto hex = QByteArray::fromHex;
        add("Pi only once it has changed", "contec-hid", hex("EB0104465F7F0014 0000 EB0106025F2C0201 EB0104465F7F0014"),
            "95,70,,,,good\n95,130,,3,,good\n95,70,,1.27,,good\n");
        add("top bits", "contec-v7", hex("01A885C0888CE0AC82 0C80 01E980C090FFFFFFFF"),
            "96,140,,6.84,,good\n,,,,,sensor-off\n");
        add("flags", "contec-legacy", hex("8510460560 A510064660 9510064660 8510264660"),
            "96,133,,,,good\n96,70,,,,good\n,,,,,sensor-off\n96,70,,,,searching\n");
        add("flags", "berrymed", hex("8510460560 A510064660 8510467F7F"),
            "96,133,,,,good\n,,,,,sensor-off\n,,,,,searching\n");
        add("a stray byte", "contec-legacy", hex("8510064660").repeated(4) + hex("851006004660 8510064660"),
            "96,70,,,,good\n96,70,,,,good\n96,70,,,,good\n96,70,,,,good\n96,70,,,,good\n");
        add("a pulse over 127", "nonin-2", hex("0181100193 0180100596 01801060F1"), "96,133,,,,good\n");
        add("an artefact in an earlier frame", "nonin-2", hex("01A11001B3 0180100596 01801060F1"), "96,133,,,,poor\n");
        add("a poor beat", "nonin-2", hex("0185100197 018410059A 01841060F5"), "96,133,,,,poor\n");
        add("a marginal beat", "nonin-2", hex("0187100199 018610059C 01861060F7"), "96,133,,,,good\n");
        add("missing values", "nonin-7", hex("8110000394 8010007F0F 8010007F0F"), ",,,,,searching\n");
        add("lingering values", "nonin-8", hex("81056000 80466008 84466000"),
            "96,133,,,,good\n,,,,,sensor-off\n96,70,,,,poor\n");
        add("format 13", "nonin-2", hex("0002000D000E 2024010109000000 0200 0046 00 60 F703"), "96,70,,,,spot-check\n");
        add("padding and marks", "nonin-text", "NONIN\r\nSPO2= 96 HR=070 F\r\nSPO2=100 HR=13\r\nSPO2=--- HR=--- *\r\n",
            "96,70,,,,good\n,,,,,searching\n");
        add("an error is no result", "and-tm2655",
            QByteArray("TM2655|2401020930|RB|M|E12|S130|M 99|D 80|P 70|\x03?TM2657|2401020935|RB|M|E00|S131|M 99|D "
                       "81|P 71|i 0|\x03")
                .replace('|', '\x1e'),
            "131,81,71,0,0,2024-01-02 09:35\n");
        add("only whole results", "and-ua767pc", "8032504600\r\n803250460\r\n8132504600", "130,80,70,0,0,\n");
    }

    void eachProtocolsFramesAreReadAsItsDocumentsSay()
    {
        QFETCH(QByteArray, driver);
        QFETCH(QByteArray, capture);
        QFETCH(QByteArray, csv);
        QCOMPARE(decoded(driver.constData(), capture), csv);
    }

    void aBerryMedPointOverItsTopIsMissing()
    {
        const auto decoder = driverNamed(u"berrymed"_s).makeDecoder();
        decoder->feed(QByteArray::fromHex("8564064660 8565064660").repeated(3));
        const Wave wave = decoder->takeWave();
        QVERIFY(wave.at(0) == 1 && std::isnan(wave.at(1)));
    }

    void aPortThatFloodsIsGivenUp()
    {
        const auto flood = [](int) { return QByteArray(3 * maxDeviceBytesPerSecond, 'x'); };
        VERIFY_FAILS(checkConnection({&driverNamed(u"masimo-ascii"_s), simulatedLine(scripted(flood), 1)}),
                     "more than 100,000 bytes a second");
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

    void anOldReadingThatWasGarbledIsNotNew()
    {
        static int pulse = 0;
        Driver driver = driverNamed(u"beurer-serial"_s);
        driver.download = [](Transport&, const Progress&) {
            return std::optional(
                std::vector<CuffReading>{{{175, 105}, ++pulse, false, 0, QDate(2024, 3, 4), QTime(9, 0)}});
        };
        CuffReader reader({&driver, simulatedLine(simulatorOf(driver), 1)});
        reader.readBaseline();
        QVERIFY(reader.newReadings().empty());
    }

    void aSilentMonitorAndAMissingPortNameTheRemedy()
    {
        const PtyDevice monitor(scripted([](int) { return QByteArray(); }), 1);
        VERIFY_FAILS(readerOn(monitor).readBaseline(), "PC mode");
        VERIFY_FAILS(openSerialPort(u"/dev/no-such-port"_s, 9600), "Check the cable");
    }
};
NICO_SUITE(DecodersTest)

} // namespace nico::test

#include "decoders_test.moc"
