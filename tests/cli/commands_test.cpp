#include "core/base/system/files.h"
#include "tests/support/command_line.h"
#include "tests/support/pty_device.h"

namespace nico::test {

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aVisitFromInitToReport()
    {
        const Scratch scratch;
        const QString clinic = scratch.path("clinic");
        QCOMPARE(command("init %", {clinic}).out.trimmed().size(), 39);
        QCOMPARE(command("patient add % --id 007 --name % --born 1970-02-03 --sex F --smoking current",
                         {clinic, u"김 민준"_s})
                     .status,
                 0);
        const Json patients = command("patient list % --json", {clinic}).json();
        QVERIFY(patients.size() == 1 && patients[0]["id"] == "007" && patients[0]["name"] == "김 민준");
        QVERIFY(command("ftnd % --patient 007 --points 2,1,0,1,0,1 --json", {clinic}).json()["level"] == "moderate");

        const PtyDevice oximeter(scripted([](int) { return masimoLine(96, 74); }), 1);
        const PtyDevice cuff(simulatorOf(driverNamed(u"veroval-bpm25"_s)), 1);
        const CallResult recorded =
            command("record % --patient 007 --oximeter % --bp % --seconds 4",
                    {clinic, u"masimo-ascii:"_s + oximeter.port(), u"veroval-bpm25:"_s + cuff.port()});
        QVERIFY2(recorded.status == 0, qPrintable(recorded.err));
        Json session = command("sessions % --patient 007 --json", {clinic}).json().at(0);
        QVERIFY(session["complete"] == true && session["systolic"] > 90 && session["alerts"] == Json::array());
        QCOMPARE(session["samples"][1].dump(),
                 R"({"t":2,"spo2":96.0,"pr":74.0,"rrp":null,"pi":2.5,"pvi":null,"signal":"good"})");

        QVERIFY(command("session edit % --session 1 --bp 200/110 --json", {clinic}).json()["alerts"][0]["open"] ==
                true);
        QCOMPARE(command("report % --patient 007 --out %", {clinic, scratch.path("report.pdf")}).status, 0);
        VERIFY_CONTAINS(textOfPdf(scratch.path("report.pdf")),
                        "Medical alert. Severely high blood pressure: 200/110 mmHg");
        QVERIFY(
            command("session close-alerts % --session 1 --action Seen --json", {clinic}).json()["alerts"][0]["open"] ==
            false);
        QCOMPARE(command("check %", {clinic}).status, 0);
    }

    void failuresAndWrongCallsHaveTheirOwnStatus()
    {
        const TestClinic store;
        QCOMPARE(command("--help").status, 0);
        for (const char* call :
             {"", "frobnicate", "patient", "init", "decode no-such-driver x", "demo x --patients many",
              "study severity x.csv --models oracle", "study severity x.csv --pca maybe"})
            QVERIFY2(command(call).status == 2, call);
        for (const char* call :
             {"init %", "sessions % --patient nobody", "patient add % --id A1 --name X --born 1970-01-01 --sex m",
              "record % --patient A1 --oximeter masimo-ascii:/dev/no-such-port", "study severity %"}) {
            const CallResult outcome = command(call, {store->folder()});
            QVERIFY2(outcome.status == 1 && outcome.out.isEmpty() && !outcome.err.isEmpty(), call);
        }
    }

    void theDemoTakesNoRealReadingsAndKeepsItsRowsToItself()
    {
        const Scratch scratch;
        const QString demo = scratch.path("demo"), model = scratch.path("model.json");
        QCOMPARE(command("demo % --seed 4", {demo}).status, 0);
        QVERIFY(command("sessions % --patient D001 --json", {demo}).json()[0]["estimate"]["held_out_fold"] == true);
        VERIFY_CONTAINS(command("record % --patient D001 --oximeter masimo-ascii:/dev/ttyUSB0", {demo}).err,
                        "never mix");
        QCOMPARE(command("study severity % --models knn --balance none --pca off --save-model %", {demo, model}).status,
                 1);
        QVERIFY(!QFile::exists(model));
    }

    void aStudyWritesItsResultsPredictionsReportAndModel()
    {
        const Scratch scratch;
        const QString data = scratch.write("vitals.csv", vitalsCsv(123, 1));
        const Json study =
            command(
                "study severity % --target level --group patient --models tree,session-lda --balance none --pca off "
                "--paper-protocol --json --predictions % --pdf % --save-model %",
                {data, scratch.path("p.csv"), scratch.path("s.pdf"), scratch.path("m.json")})
                .json();
        QCOMPARE(study["results"].size(), 3);
        QVERIFY(study["results"][1]["person_accuracy"] > 0.75 && study["results"][2]["protocol"] == "paper");
        const QByteArrayList lines = readFile(scratch.path("p.csv")).trimmed().split('\n');
        QCOMPARE(lines[0], "model,balance,pca,row,group,fold,truth,p_non-smoker,p_light,p_moderate,p_heavy");
        QCOMPARE(lines.size(), 1 + 2 * 7380);
        VERIFY_CONTAINS(textOfPdf(scratch.path("s.pdf")), "Confusion matrix, per person");
        const CallResult predicted = command("predict % %", {scratch.path("m.json"), data});
        QVERIFY(predicted.out.startsWith(u"row,patient,predicted,p_non-smoker"));
        QCOMPARE(predicted.out.count(u'\n'), 7381);

        const QString newer =
            scratch.write("newer.json", readFile(scratch.path("m.json")).replace("\"version\": 3", "\"version\": 99"));
        VERIFY_CONTAINS(command("predict % %", {newer, data}).err, "newer Nicoscope");
    }
};
NICO_SUITE(CommandsTest)

} // namespace nico::test

#include "commands_test.moc"
