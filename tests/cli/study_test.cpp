#include "core/base/system/files.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/random.h"
#include "core/records/simulated/example_cohorts.h"
#include "core/table/readers/read_table.h"
#include "tests/support/command_line.h"

namespace nico::test {

class StudyTest : public QObject {
    Q_OBJECT

    static QByteArrayList exampleLines(const char* study, Seed seed = 1)
    {
        return exampleCsv(presetNamed(toQt(study)), seed).trimmed().split('\n');
    }

    /// With each person's outcome, the last column, given to someone else.
    static QByteArray shuffled(const char* study, Seed seed)
    {
        QByteArrayList lines = exampleLines(study, seed);
        const int rowsEach = toQt(study) == u"severity" ? 60 : 1;
        std::vector<QByteArray> outcomes;
        for (int i = 1; i < lines.size(); i += rowsEach)
            outcomes.push_back(lines[i].mid(lines[i].lastIndexOf(',')));
        Random(seed).shuffle(outcomes);
        for (int i = 1; i < lines.size(); ++i)
            lines[i] = lines[i].left(lines[i].lastIndexOf(',')) + outcomes[(i - 1) / rowsEach];
        return lines.join('\n');
    }

    static CallResult quick(const QByteArray& csv, const char* options = "")
    {
        return command((QByteArray("study quit % --models lda --balance none --json ") + options).constData(),
                       {Scratch().write("data.csv", csv)});
    }

private slots:
    void shuffledOutcomesStayAtChanceWithTuningAndSelection()
    {
        for (const auto& [study, options] :
             {std::pair("severity", "--models tree,knn,session-lda --balance smote --pca on --select lasso"),
              {"quit", "--models logistic,knn,boosting --set boosting.rate=0.1 --balance adasyn --select lasso "
                       "--remove-outliers"},
              {"copd", "--models tree,naive-bayes,adaboost,resnn --set resnn.units=32 --select forest"}}) {
            const Json results = command((QByteArray("study % % --tune --json ") + options).constData(),
                                         {toQt(study), Scratch().write("data.csv", shuffled(study, 3))})
                                     .json()["results"];
            for (const Json& result : results)
                VERIFY_NEAR(result["auc"].get<double>(), 0.5, 0.075);
        }
    }

    void selectionAmongManyUselessPredictorsFindsNothing()
    {
        // Selecting before the split would reach an AUC of about 0.9 here.
        Random random(1);
        QByteArray csv = "quit";
        for (int c = 0; c < 300; ++c)
            csv += ",x" + QByteArray::number(c);
        for (int r = 0; r < 100; ++r) {
            csv += '\n' + QByteArray::number(r % 2);
            for (int c = 0; c < 300; ++c)
                csv += ',' + QByteArray::number(random.normal(), 'f', 2);
        }
        QVERIFY(quick(csv, "--select lasso").json()["results"][0]["auc"] < 0.66);
    }

    void aPredictorThatGivesTheOutcomeAwayIsCaught()
    {
        QByteArrayList lines = exampleLines("quit");
        for (QByteArray& line : lines)
            line += line.endsWith("quit") ? ",years_since"
                    : line.endsWith('1')  ? ',' + QByteArray::number(line.size() % 5)
                                          : ",";
        const CallResult byDefault = quick(lines.join('\n'));
        VERIFY_CONTAINS(byDefault.err, "\"years_since\" gives the outcome away");
        QVERIFY(!contains(byDefault.json()["features"], "years_since") &&
                !contains(byDefault.json()["features"], "person_id"));
        QCOMPARE(quick(lines.join('\n'), "--features age,years_since").status, 1);
        QCOMPARE(quick(lines.join('\n'), "--features age,years_since --allow-leaks").status, 0);
    }

    void repeatedPeopleAndCopiedRowsNeverCrossFolds()
    {
        const QByteArray vitals = shuffled("severity", 1);
        const auto study = [](const QByteArray& csv) {
            return command("study severity % --models knn --balance none --pca off --json",
                           {Scratch().write("v.csv", csv)});
        };
        QVERIFY(study(vitals).json()["group"] == "patient");
        QVERIFY(study(QByteArray(vitals).replace("patient,", "who,")).json()["group"] == "who");
        QByteArrayList lines = vitals.split('\n');
        for (QByteArray& line : lines)
            line = line.mid(line.indexOf(',') + 1);
        VERIFY_CONTAINS(study(lines.join('\n')).err, "look like the same person");

        lines = shuffled("quit", 1).split('\n');
        for (QByteArray& line : lines)
            line = line.mid(line.indexOf(',') + 1);
        const CallResult doubled = command("study quit % --models tree --balance none --json",
                                           {Scratch().write("d.csv", (lines + lines.mid(1)).join('\n'))});
        VERIFY_CONTAINS(doubled.err, "Duplicate rows");
        VERIFY_NEAR(doubled.json()["results"][0]["auc"].get<double>(), 0.5, 0.06);
    }

    void awkwardDataIsNamed()
    {
        VERIFY_CONTAINS(quick("a,quit\n1,1\n2,1\n").err, "only one class");
        VERIFY_CONTAINS(quick("a,quit\n1,1\n5,0\n3,0\n").err, "fewer than two people");
        VERIFY_CONTAINS(quick("a,quit\n1,1\n1,0\n").err, "No column is left");
        VERIFY_CONTAINS(quick("a,quit\n1,1\n2,0\nthree,1\n4,0\n").err, "line 4: \"three\"");
        VERIFY_CONTAINS(quick("a,b\n1,2\n", "--target c").err, "The columns are: a, b.");
    }

    void splitsTestTheirShareOfPeople()
    {
        const QByteArray csv = exampleLines("quit").join('\n');
        for (const auto& [options, tested] : {std::pair("--split 80/20", 240), {"--split 70/15/15 --tune", 180}}) {
            const auto confusion =
                quick(csv, options).json()["results"][0]["confusion"].get<std::vector<std::vector<int>>>();
            VERIFY_NEAR(confusion[0][0] + confusion[0][1] + confusion[1][0] + confusion[1][1], tested, 1);
        }
    }

    void aSavedModelIsCalibratedRepeatsItsStepsAndIsValidatedAndImported()
    {
        const TestClinic store;
        const auto real = [](Seed seed) { return exampleLines("quit", seed).join('\n').replace("simulated", "site"); };
        const QString model = store.path("model.json"), other = store.write("other.csv", real(2));
        QCOMPARE(command("study quit % --step % --models logistic --balance smote --save-model %",
                         {store.write("own.csv", real(1)), u"band age at 40, 50"_s, model})
                     .status,
                 0);
        QCOMPARE(command("predict % % --out %", {model, other, store.path("p.csv")}).status, 0);
        VERIFY_NEAR(summarise(readTable(store.path("p.csv")).column(u"p_1"_s).values).mean,
                    summarise(readTable(other).column(u"quit"_s).values).mean, 0.04);
        const Json validated =
            command("validate % % --json --pdf %", {model, other, store.path("v.pdf")}).json()["results"][0];
        QVERIFY(validated["protocol"] == "external" && validated["auc"] > 0.62);
        VERIFY_NEAR(validated["calibration_slope"].get<double>(), 1, 0.35);
        QVERIFY(command("model import % % --json", {store->folder(), model}).json()[0]["card"]["scores"]["auc"] > 0.62);
        QCOMPARE(command("study severity example --models session-lda --save-model %", {model}).status, 0);
        VERIFY_CONTAINS(command("model import % %", {store->folder(), model}).err, "simulated data");
    }

    void aSavedStudyGivesTheSameNumbersOnAnyThreadsUntilItsDataChange()
    {
        const Scratch scratch;
        const QString data = scratch.write("data.csv", exampleLines("copd").join('\n')),
                      saved = scratch.path("study.json");
        QCOMPARE(command("study copd % --models forest,mlp,tabnet --set forest.trees=30,mlp.epochs=5,tabnet.epochs=3 "
                         "--balance smote --where age>=50 "
                         "--by sex --seed 7 --threads 1 --save-study %",
                         {data, saved})
                     .status,
                 0);
        const CallResult again = command("rerun % --threads 4 --json", {saved});
        QCOMPARE(again.status, 0);
        QVERIFY(again.json()["subgroups"][1]["subgroup"] == "sex = male");
        scratch.write("data.csv", exampleLines("copd", 2).join('\n'));
        VERIFY_CONTAINS(command("rerun %", {saved}).err, "The data have changed");
    }

    void everyLearnerIsExplainedAndTheStrongestPredictorIsFound()
    {
        for (const Learner& learner : knownLearners()) {
            const Json explanation = command("study copd example --features age,sleep_hours,working --models % --folds "
                                             "2 --set resnn.units=32,resnn.rate=0.002,forest.trees=20 "
                                             "--explain-person S5 --json",
                                             {toQt(learner.id)})
                                         .json()["explanation"];
            const Json& features = explanation["features"];
            QVERIFY2(features[0]["mean_abs_shap"] > features.back()["mean_abs_shap"] &&
                         features[0]["permutation_importance"] > 0.02,
                     std::string(learner.id).c_str());
            QVERIFY(explanation["person"]["name"] == "S5");
        }
    }

    void theReportAndTheExportsAreWhole()
    {
        const Scratch scratch;
        QCOMPARE(command("study quit example --models logistic,knn,tree --balance none --pdf % --export %",
                         {scratch.path("s.pdf"), scratch.path("out")})
                     .status,
                 0);
        const QString report = textOfPdf(scratch.path("s.pdf"));
        for (const char* part : {"Methods", "Participant flow", "95% interval", "Limitations", "Calibration",
                                 "Beside the published figures", "SIMULATED"})
            VERIFY_CONTAINS(report, part);
        const QDir out(scratch.path("out"));
        QVERIFY(out.entryList({u"*.png"_s}).size() >= 10 &&
                out.entryList({u"*.svg"_s}).size() == out.entryList({u"*.png"_s}).size());
        QVERIFY(readFile(out.entryInfoList({u"*roc*.csv"_s}).value(0).filePath()).contains("Sensitivity"));
        VERIFY_CONTAINS(report.section(u"Page 1 of"_s, 0, 0), "The combinations compared");
        const Table scores = readTable(out.entryInfoList({u"*all-scores.csv"_s}).value(0).filePath());
        QCOMPARE(scores.column(u"auc"_s).values, readTable(out.filePath(u"tables.xlsx"_s)).column(u"auc"_s).values);
    }

    void inspectAndExploreDescribeATable()
    {
        const Json table = command("inspect % --json", {Scratch().write("t.csv", "n,c\n1,a\n,b\n4,a\n")}).json();
        QCOMPARE(table["columns"][0].dump(), R"({"name":"n","type":"number","missing":1,"mean":2.5})");
        const Json found = command("explore severity example --json").json();
        QVERIFY(found["baseline"][0]["test"] == "anova" && found["baseline"][0]["p"] < 0.001 &&
                found["baseline"][0]["by_class"][0]["n"] == 40);
        const Json small =
            command("explore quit % --json",
                    {Scratch().write("s.csv", "n,c,quit\n1,a,0\n2,a,0\n6,a,0\n7,b,0\n3,b,1\n5,b,1\n9,b,1\n11,a,1\n")})
                .json()["baseline"];
        QVERIFY(small[0]["by_class"][1]["median"] == 7 && small[1]["test"] == "fisher");
        VERIFY_NEAR(small[0]["standardised_difference"], 3 / std::sqrt((26.0 / 3 + 40.0 / 3) / 2), 1e-9);
        VERIFY_NEAR(small[1]["standardised_difference"], 0.5 / std::sqrt(0.25 * 0.75), 1e-9);
        VERIFY_NEAR(small[1]["p"], 34.0 / 70, 1e-9);
    }
};
NICO_SUITE(StudyTest)

} // namespace nico::test

#include "study_test.moc"
