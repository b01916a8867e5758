#include "tests/fuzz/target.h"
#include "tests/support/suite.h"

namespace nico::test {

/// Keeps the fuzzer's targets working between its long runs.
class FuzzSeedsTest : public QObject {
    Q_OBJECT

private slots:
    void aSeedIsReadAndACutOneIsReadOrRefused_data()
    {
        QTest::addColumn<int>("number");
        for (int number = 0; const fuzz::Target& target : fuzz::allTargets())
            QTest::newRow(qPrintable(target.name)) << number++;
    }

    void aSeedIsReadAndACutOneIsReadOrRefused()
    {
        QFETCH(int, number);
        const fuzz::Target& target = fuzz::allTargets()[number];
        const QByteArrayList seeds = target.seeds();
        QVERIFY(!seeds.join().isEmpty());
        for (const QByteArray& seed : seeds) {
            QCOMPARE(errorOf([&] { target.read(seed); }), QString());
            for (int eighths = 0; eighths < 8; ++eighths)
                errorOf([&] { target.read(seed.first(seed.size() * eighths / 8)); });
        }
    }
};
NICO_SUITE(FuzzSeedsTest)

} // namespace nico::test

#include "fuzz_seeds_test.moc"
