#include "core/table/read_table.h"
#include "devices/recorder.h"
#include "tests/support/command_line.h"
#include "tests/support/pty_device.h"

namespace nico::test {

/// On other people's captures and cohorts, which lie in a folder "shared" beside the project and are not part of it.
class RealDataTest : public QObject {
    Q_OBJECT

    static QString shared(const char* path) { return toQt(SOURCE_DIR "/../shared/") + toQt(path); }

private slots:
    void initTestCase()
    {
        if (!QFile::exists(shared("data")))
            QSKIP("There is no folder of real data beside the project.");
    }

    void aRad8CaptureDecodes()
    {
        const QStringList lines = command("decode masimo-ascii %", {shared("devices/captures/masimo-rad8-ascii1.txt")})
                                      .out.trimmed()
                                      .split(u'\n');
        QCOMPARE(lines.size(), 6);
        QCOMPARE(lines[1], u"98,97,,3.6,,good"_s);
        QCOMPARE(lines.filter(u"good"_s).size(), 5);
    }

    void aMightySatExportKeepsItsGaps()
    {
        const TestClinic store;
        const auto missingBreaths = [&](const char* call) {
            const Json samples =
                command(call, {store->folder(), shared("devices/captures/masimo-mightysat.csv")}).json()["samples"];
            return samples.size() == 60
                       ? std::ranges::count_if(samples, [](const Json& sample) { return sample["rrp"].is_null(); })
                       : -1;
        };
        QCOMPARE(missingBreaths("import % % --patient A1 --from 0 --json"), 26);
        QCOMPARE(missingBreaths("import % % --patient A1 --json"), 0);
    }

    void aRealPatientsReadingsAreRecordedAndReported()
    {
        constexpr double speed = 10;
        const TestClinic store;
        const Table table = readTable(shared("data/vitals/bidmc_numerics.csv"));
        const auto &spo2 = table.column(u"spo2"_s).values, &pulse = table.column(u"pulse_bpm"_s).values;
        const PtyDevice oximeter(scripted([&](int second) { return masimoLine(spo2[second], pulse[second]); }), speed);
        const Device device =
            deviceFor(*store, store.patient, {&driverNamed(u"masimo-ascii"_s), oximeter.port(), 9600}, speed);
        const Session session = recordSession(*store, {{.patient = store.patient}, device}).session;
        QVERIFY(session.complete && session.hasEnoughSignal());
        VERIFY_NEAR(session.summaryOf(Vital::Pulse).mean, summarise(std::span(pulse).first(120)).mean, 0.3);
        VERIFY_NEAR(session.summaryOf(Vital::Spo2).mean, summarise(std::span(spo2).first(120)).mean, 0.3);
        QCOMPARE(command("report % --patient A1 --out %", {store->folder(), store.path("report.pdf")}).status, 0);
        VERIFY_CONTAINS(textOfPdf(store.path("report.pdf")),
                        u"Pulse (/min) "_s + formatNumber(session.summaryOf(Vital::Pulse).mean, 1));
    }

    void pulseAndPressureSayLittleAboutDependence()
    {
        const Json study =
            command("study severity % --target hsi_level --json", {shared("data/vitals/nhanes_dependence_vitals.csv")})
                .json();
        QCOMPARE(study["features"].dump(), R"(["pulse_bpm","systolic_1","diastolic_1"])");
        VERIFY_CONTAINS(study["verdict"].get<QString>(), "little signal");
    }
};
NICO_SUITE(RealDataTest)

} // namespace nico::test

#include "real_data_test.moc"
