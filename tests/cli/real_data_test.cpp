#include "core/table/readers/read_table.h"
#include "core/table/tokenizer.h"
#include "devices/exports/read_export.h"
#include "tests/support/command_line.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"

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

    void theContecCapturesDecode()
    {
        const QStringList found =
            command("decode contec-hid %", {shared("devices/captures/contec-cms50e-hid-live.bin")})
                .out.trimmed()
                .split(u'\n')
                .mid(1);
        const Table expected = readTable(shared("devices/captures/contec-cms50e-hid-live.expected.csv"));
        QCOMPARE(found.size(), 212);
        for (int row = 0; row < expected.rows(); ++row)
            QCOMPARE(found[row], u"%1,%2,,,,good"_s.arg(expected.column(u"SPO2"_s).textAt(row),
                                                        expected.column(u"PULSE"_s).textAt(row)));
        QCOMPARE(command("decode contec-v7 %", {shared("devices/captures/contec-cms50e-v7-live.hex")}).out,
                 u"spo2,pr,rrp,pi,pvi,signal\n"_s + u"99,60,,,,good\n"_s.repeated(102));
    }

    void theContecAndOmronExportsAreRead()
    {
        const QString contec =
            command("readings %", {shared("devices/captures/contec-smart-device-assistant.csv")}).out;
        QCOMPARE(contec.count(u'\n'), 2051);
        QCOMPARE(contec.count(u",,,,,,no-data"_s), 77);
        const DeviceExport omron = readExport(shared("devices/captures/omron-connect.csv"));
        QCOMPARE(omron.pressures.size(), 29);
        QCOMPARE(omron.pressures.front().pressure.text(), u"105/73"_s);
        QCOMPARE(QDateTime(omron.pressures.front().date, omron.pressures.front().time).toUTC().toString(Qt::ISODate),
                 u"2024-11-21T04:40:00Z"_s);
    }

    void respirationFollowsTheMarkedBreathsAlsoAsAContecSendsTheWave()
    {
        const Table marks = readTable(shared("data/ppg/bidmc_breaths.csv"));
        std::vector<double> errors, reducedErrors;
        for (const QString& record : marks.column(u"record"_s).labels) {
            if (!QFile::exists(shared("data/ppg/") + record + u".csv"_s))
                continue;
            const Wave whole = readTable(shared("data/ppg/") + record + u".csv"_s).column(u"ppg"_s).values;
            for (int start = 0; start + 120 <= sizeOf(whole) / 125; start += 120) {
                std::map<double, std::vector<double>> byAnnotator;
                for (int row = 0; row < marks.rows(); ++row)
                    if (const double time = marks.column(u"time_s"_s).values[row];
                        marks.column(u"record"_s).textAt(row) == record && time >= start && time < start + 120)
                        byAnnotator[marks.column(u"annotator"_s).values[row]].push_back(time);
                double marked = 0;
                for (const auto& [annotator, times] : byAnnotator)
                    marked += 60.0 * (sizeOf(times) - 1) / (times.back() - times.front()) / sizeOf(byAnnotator);
                const Wave wave(whole.begin() + 125L * start, whole.begin() + 125L * (start + 120));
                const Summary range = summarise(wave);
                Wave reduced(7199);
                for (int i = 0; i < sizeOf(reduced); ++i)
                    reduced[i] = std::round(
                        127 *
                        (std::lerp(wave[i * 125 / 60], wave[i * 125 / 60 + 1], i * 125 % 60 / 60.0) - range.lowest) /
                        (range.highest - range.lowest));
                errors.push_back(std::abs(measurePulse(wave, 125)[Measure::Respiration] - marked));
                reducedErrors.push_back(std::abs(measurePulse(reduced, 60)[Measure::Respiration] - marked));
            }
        }
        QCOMPARE(errors.size(), 24);
        for (const Summary& error : {summarise(errors), summarise(reducedErrors)}) {
            qInfo("Off by %.2f breaths a minute, with a value for %d windows", error.mean, error.count);
            QVERIFY(error.mean < 1 && error.count >= 20);
        }
    }

    void theDefaultForecastBeatsTheOthersOnRealDiaries()
    {
        const Json scores = command("forecast % --holdout 7", {shared("data/diaries/cigarettes_daily.csv")}).json();
        // As NumPy and SciPy score them.
        VERIFY_NEAR(scores["training-mean"]["mae"], 1.818, 0.001);
        VERIFY_NEAR(scores["published-gp"]["mae"], 1.959, 0.01);
        QVERIFY(scores["default"]["mae"] < 1.78 && scores["default"]["coverage95"] > 0.92);
        QVERIFY(scores["default"]["interval_score"] < scores["training-mean"]["interval_score"]);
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

    void aRealPatientsReadingsAreRecordedInTheWindowGradedAndPrinted()
    {
        constexpr double speed = 10;
        const TestClinic store;
        addFtnd(*store, {.patient = store.patient, .taken = now(), .points = {3, 1, 0, 0, 0, 0}});
        // No public cohort gives a model that qualifies, so this one learns from made-up people.
        QCOMPARE(command("study severity % --features spo2,pr --models session-lda --save-model %",
                         {store.write("cohort.csv", vitalsCsv(123, 1)), store.path("model.json")})
                     .status,
                 0);
        QCOMPARE(command("model import % %", {store->folder(), store.path("model.json")}).status, 0);

        const Table table = readTable(shared("data/vitals/bidmc_numerics.csv"));
        const auto &spo2 = table.column(u"spo2"_s).values, &pulse = table.column(u"pulse_bpm"_s).values;
        const PtyDevice oximeter(scripted([&](int second) { return masimoLine(spo2[second], pulse[second]); }), speed);
        WindowDriver user(speed);
        user.startRecording(store, oximeter.port());
        user.expectPdf(store.path("report.pdf"));
        user.click("sessionReport");
        user.snap("realPatient");

        const SessionResult result = viewSession(*store, recordOf(*store, store.patient).sessions.at(0).id);
        const Session& session = result.session;
        QVERIFY(session.complete && session.hasEnoughSignal());
        VERIFY_NEAR(session.summaryOf(Vital::Pulse).mean, summarise(std::span(pulse).first(120)).mean, 0.3);
        VERIFY_NEAR(session.summaryOf(Vital::Spo2).mean, summarise(std::span(spo2).first(120)).mean, 0.3);
        QCOMPARE(databaseOf(*store).integer("SELECT count(*) FROM estimates"), 1);
        const QString report = textOfPdf(store.path("report.pdf"));
        VERIFY_CONTAINS(report, u"Pulse (/min) "_s + formatNumber(session.summaryOf(Vital::Pulse).mean, 1));
        VERIFY_CONTAINS(report, u"Moderate "_s + labelOf(result.estimate.value().level()));
    }

    void everyResearchersFormatOpens()
    {
        const auto open = [](const char* name) { return readTable(shared("data/formats/") + toQt(name)); };
        const auto count = [](const Table& table, const char* column, double value) {
            return std::ranges::count(table.column(toQt(column)).values, value);
        };
        for (const auto& [name, rows, columns] : {std::tuple("SMQ_F.xpt", 7528, 37),
                                                  {"SMQ_L.xpt", 9015, 9},
                                                  {"SMQ_L.sav", 9015, 9},
                                                  {"electric.sav", 240, 13},
                                                  {"nhefs.dta", 1629, 64},
                                                  {"nhefs.sas7bdat", 1629, 64},
                                                  {"VR_dataset_29.10.21.xlsx", 60, 35},
                                                  {"oximeter_log_100001.csv", 1090, 50},
                                                  {"redcap_repeating.csv", 17, 15},
                                                  {"redcap_repeating_dictionary.csv", 9, 18}})
            QVERIFY2(open(name).rows() == rows && sizeOf(open(name).columns) == columns, name);
        QCOMPARE(count(open("SMQ_F.xpt"), "SMQ040", 1), 1103);
        QCOMPARE(count(open("SMQ_L.sav"), "SMQ040", 3), 2053);
        QCOMPARE(count(open("nhefs.dta"), "qsmk", 1), 428);
        QCOMPARE(count(open("nhefs.sas7bdat"), "qsmk", 1), 428);
        QCOMPARE(open("electric.sav").column(u"DAYOFWK"_s).labels.size(), 7);
    }

    void aRawSurveyNeedsNoOtherTool()
    {
        const Json study =
            command("study quit % --step % --step % --step % --target quit --features SMD030 --models logistic "
                    "--balance none --json",
                    {shared("data/formats/SMQ_F.xpt"), u"stack "_s + quoted(shared("data/formats/SMQ_L.sav")),
                     u"missing 777, 999 in SMD030"_s, u"derive quit = SMQ040 = 3"_s})
                .json();
        QCOMPARE(study["rows"].get<int>(), 1103 + 243 + 1520 + 952 + 238 + 2053);
    }

    void oversamplingBeforeTheSplitFlattersTheForest()
    {
        const Json results = command("study quit % --drop cycle,anyone_smokes_in_home_incl_self --models forest "
                                     "--balance smote --paper-protocol --json",
                                     {shared("data/cohorts/nhanes_quit_recent.csv")})
                                 .json()["results"];
        VERIFY_NEAR(results[0]["balanced_accuracy"].get<double>(), 0.52, 0.03);
        QVERIFY(results[1]["balanced_accuracy"] > 0.8);
    }

    void knownLeaksAreCaught()
    {
        VERIFY_CONTAINS(command("explore copd %", {shared("data/cohorts/nhanes_copd.csv")}).err,
                        "\"ever_smoker\" gives part of the outcome away");
        VERIFY_CONTAINS(
            command("explore quit % --target abstinent_6_months", {shared("data/cohorts/pharmaco_trial.csv")}).err,
            "\"days_to_relapse\" gives the outcome away");
    }

    void rawSurveysRaiseTheAlarm()
    {
        const Json study = command("study quit % --target qsmk --models boosting --balance none --json",
                                   {shared("data/formats/nhefs.dta")})
                               .json();
        VERIFY_CONTAINS(study["verdict"].get<QString>().section(u"Leave out"_s, 0, 0), "smkintensity82_71");
    }

    void thePharmacotherapyTrialAgreesWithStatsmodels()
    {
        const Json trial = command("trial % --arm treatment --control patchOnly --outcome abstinent_6_months --time "
                                   "days_to_relapse --event abstinent_6_months=0 --json",
                                   {shared("data/cohorts/pharmaco_trial.csv")})
                               .json();
        const Json& comparison = trial["comparisons"][0];
        for (const auto& [effect, key, value] : {std::tuple("risk_ratio", "estimate", 2.098),
                                                 {"risk_ratio", "low", 1.154},
                                                 {"risk_ratio", "high", 3.815},
                                                 {"hazard_ratio", "estimate", 0.546},
                                                 {"hazard_ratio", "low", 0.358},
                                                 {"hazard_ratio", "high", 0.834}})
            VERIFY_NEAR(comparison[effect][key], value, 0.001);
        VERIFY_NEAR(comparison["log_rank_p"], 0.0046, 0.00005);
        QVERIFY(trial["arms"][0]["median"] == 21 && trial["arms"][1]["median"] == 65);
    }

    void thoseWithNoLastVisitCountAsSmoking()
    {
        const Json arms =
            command("trial % --arm group --control 0 --outcome quit --json", {shared("data/cohorts/gruder_visits.csv")})
                .json()["arms"];
        QCOMPARE(arms[0]["people"].get<int>() + arms[1]["people"].get<int>(), 489);
        QCOMPARE(arms[0]["lost"].get<int>() + arms[1]["lost"].get<int>(), 489 - 372);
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
