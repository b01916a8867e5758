#include "devices/cuff_reader.h"
#include "devices/drivers/bytes.h"
#include "devices/simulated_port.h"
#include "tests/support/pty_device.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>

namespace nico::test {

/// Monitors whose memory or replies are out of the ordinary.
class CuffsTest : public QObject {
    Q_OBJECT

    /// Gives the reply to a command, from the one that the driver's simulator would give.
    using Alter = std::function<QByteArray(const QByteArray& command, QByteArray reply)>;

    static CuffReader alteredMonitor(const QString& id, const Alter& alter)
    {
        struct Altered : Simulator {
            std::unique_ptr<Simulator> device;
            Alter alter;
            QByteArray exchange(const QByteArray& received, double seconds) override
            {
                return received.isEmpty() ? QByteArray() : alter(received, device->exchange(received, seconds));
            }
        };
        auto monitor = std::make_unique<Altered>();
        monitor->device = simulatorOf(driverNamed(id));
        monitor->alter = alter;
        return CuffReader({&driverNamed(id), simulatedLine(std::move(monitor), 1)});
    }

    /// A Beurer that holds these records, in hex and without their status byte.
    static CuffReader beurerHolding(const QByteArrayList& records, bool isHid)
    {
        return alteredMonitor(
            isHid ? u"beurer-hid"_s : u"beurer-serial"_s, [&records, isHid](const QByteArray& sent, QByteArray reply) {
                const Bytes command = bytesOf(sent).subspan(isHid ? 1 : 0);
                if (command[0] == 0xA2)
                    reply[0] = static_cast<char>(records.size());
                return command[0] == 0xA3 ? QByteArray::fromHex((isHid ? "" : "AC") + records[command[1] - 1]) : reply;
            });
    }

    static bool isOmronRead(const QByteArray& command) { return command[2] == 1; }

private slots:
    void aBeurersDateCarriesTheUserAndAnIrregularBeat()
    {
        QByteArrayList records;
        CuffReader reader = beurerHolding(records, true);
        reader.readBaseline();
        records = {"6539440385091E1A", "6539440305091E9A"};
        const std::vector<CuffReading> expected{{{126, 82}, 68, false, 2, QDate(2026, 3, 5), QTime(9, 30)},
                                                {{126, 82}, 68, true, 1, QDate(2026, 3, 5), QTime(9, 30)}};
        QVERIFY(reader.newReadings() == expected);
    }

    void aBeurerIsGivenTimeBetweenItsLastCommands()
    {
        QElapsedTimer sinceFinish;
        qint64 pause = 0;
        alteredMonitor(u"beurer-hid"_s, [&](const QByteArray& command, QByteArray reply) {
            if (command[1] == '\xF7')
                sinceFinish.start();
            if (command[1] == '\xF6')
                pause = sinceFinish.elapsed();
            return reply;
        }).readBaseline();
        QVERIFY(pause >= 40);
    }

    void anImpossibleRecordIsAnErrorOnlyWhileItIsAllThatIsNew()
    {
        // Month 13, the year 2154, and a diastolic pressure over the systolic.
        for (const char* impossible : {"6539440D05091E1A", "6539440305091E9A", "3965440305091E1A"}) {
            QByteArrayList records{impossible};
            CuffReader reader = beurerHolding(records, false);
            QCOMPARE(reader.readBaseline(), 1);
            QVERIFY(reader.newReadings().empty());
            records << impossible;
            VERIFY_FAILS(reader.newReadings(), "impossible pressure, date or time");
            records << "7040500306091E1A";
            const auto readings = reader.newReadings();
            QCOMPARE(readings.size(), 1);
            QCOMPARE(readings[0].pressure.text(), u"137/89"_s);
        }
    }

    void anOddOldRecordBlocksNoMonitor()
    {
        // The simulators hold 118/74, which becomes a diastolic pressure over 250.
        const auto hex = QByteArray::fromHex;
        for (const auto& [id, sound, odd] : {std::tuple(u"beurer-hid"_s, hex("5D3142"), hex("5DE642")),
                                             {u"beurer-serial"_s, hex("5D3142"), hex("5DE642")},
                                             {u"omron-7131u"_s, hex("4A5D"), hex("FE5D")},
                                             {u"veroval-duo"_s, "118074", "118974"}}) {
            const auto spoil = [from = sound, to = odd](const QByteArray&, QByteArray reply) {
                return reply.replace(from, to);
            };
            CuffReader reader = alteredMonitor(id, spoil);
            // The simulator measures before its second download, which here is the one that confirms the odd record.
            QCOMPARE(reader.readBaseline(), 3);
            QVERIFY(reader.newReadings().empty());
        }
    }

    void aRecordThatWasGarbledOnItsWayIsReadAgain()
    {
        bool isFirst = true;
        CuffReader reader = alteredMonitor(u"beurer-serial"_s, [&](const QByteArray& command, const QByteArray& reply) {
            return command[0] == '\xA3' && std::exchange(isFirst, false) ? QByteArray(9, '\xFF') : reply;
        });
        reader.readBaseline();
        QVERIFY(reader.newReadings().empty());
    }

    void anOmronsDamagedRepliesAreRefused()
    {
        int count = 0;
        QByteArray late(64, '\x30');
        const std::vector<std::function<QByteArray(QByteArray)>> damages{
            [](const QByteArray& reply) { return reply.first(30); },
            [](const QByteArray&) { return QByteArray(64, 0); },
            [](const QByteArray&) { return QByteArray(64, '\xFF'); },
            [&](QByteArray reply) { return reply.replace(8, 1, byteArray({100 + ++count % 7})); },
            [&](const QByteArray& reply) { return std::exchange(late, reply); }};
        for (const auto& damage : damages) {
            CuffReader reader =
                alteredMonitor(u"omron-7322u"_s, [&](const QByteArray& command, const QByteArray& reply) {
                    return isOmronRead(command) ? damage(reply) : reply;
                });
            VERIFY_FAILS(reader.readBaseline(), "reply was damaged");
        }
    }
};
NICO_SUITE(CuffsTest)

} // namespace nico::test

#include "cuffs_test.moc"
