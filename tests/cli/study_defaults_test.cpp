#include "core/base/system/files.h"
#include "core/study/data/predictors.h"
#include "core/table/readers/read_table.h"
#include "tests/support/command_line.h"
#include "tests/support/null_cohorts.h"

namespace nico::test {

/// What a study does unasked must not mislead. All people here are made up.
class StudyDefaultsTest : public QObject {
    Q_OBJECT

    using Cells = QVariantList;

    static QByteArray csvOf(const char* header, int rows, const std::function<Cells(int, Random&)>& row, Seed seed = 1)
    {
        Random random(seed);
        QByteArray csv = header;
        for (int r = 0; r < rows; ++r)
            csv += '\n' + QVariant(row(r, random)).toStringList().join(u',').toUtf8();
        return csv;
    }

    static CallResult study(const QByteArray& csv, const char* options = "--models logistic")
    {
        return command((QByteArray("study quit % --balance none --json ") + options).constData(),
                       {Scratch().write("data.csv", csv)});
    }

    /// One in six quits, and the older more often.
    static QByteArray survey(int people, Seed seed, int monthsInAge = 1, const char* site = nullptr)
    {
        return csvOf(
            "age,bmi,site,quit", people,
            [&](int r, Random& random) {
                const int age = 20 + random.below(60);
                return Cells{age * monthsInAge, random.normal(26, 4),
                             site         ? site
                             : r % 2 == 0 ? "north"
                                          : "south",
                             int{random.chance(age / 200.0 - 0.08)}};
            },
            seed);
    }

private slots:
    void theBestOfManyModelsOnNoiseIsAtChance()
    {
        const StudyPlan plan{
            &presetNamed(u"quit"_s), {"lda", "knn", "tree", "naive-bayes", "svm"}, {Balance::None}, {false, true}};
        std::vector<double> corrected, raw;
        int aboveChance = 0;
        for (Seed seed = 0; seed < 30; ++seed) {
            const StudyResult result = nullStudy(plan, {"0", "1"}, 80, 5, seed);
            corrected.push_back(result.headline.auc.value);
            raw.push_back(result.ranking().front()->mainScores().overall[Metric::Auc]);
            aboveChance += result.headline.auc.interval.low > 0.5;
        }
        QVERIFY(summarise(raw).mean > 0.55 && aboveChance <= 2);
        VERIFY_NEAR(summarise(corrected).mean, 0.5, 0.03);
    }

    void tooFewPeopleAndMissingOutcomesAreSaidAtTheTop()
    {
        const Json result = study(csvOf("age,quit", 14, [](int r, Random& random) {
                                return Cells{random.below(50), r < 12 ? QString::number(r % 2) : u"NA"_s};
                            })).json();
        QVERIFY(result["verdict"].get<QString>().startsWith(u"Too few people") && result["headline"]["people"] == 12);
        VERIFY_CONTAINS(result["verdict"].get<QString>(), "no outcome: 2.");
    }

    void oneBinaryPredictorScoresItsOwnAuc()
    {
        // 24 of 36 quitters and 38 of 90 others were treated: (24 / 36 + 52 / 90) / 2.
        const Json result = study(csvOf("treated,quit", 126, [](int r, Random&) {
                                return Cells{int{r < 24 || r >= 88}, int{r < 36}};
                            })).json();
        VERIFY_NEAR(result["headline"]["auc"], 0.622, 0.01);
        QVERIFY(!result["verdict"].get<QString>().contains(u"almost nothing"));
    }

    void peopleAreFoundUnderAnyHeadingInTimeOrder()
    {
        const auto visits = csvOf("zz,t,age,noise,quit", 240, [](int r, Random& random) {
            Random person(r % 40);
            const int age = 20 + person.below(50);
            return Cells{100 + r % 40, r / 40, age, random.normal(), int{random.chance(person.uniform())}};
        });
        const Json result = study(visits).json();
        QVERIFY(result["group"] == "zz" && result["headline"]["people"] == 40);
        // Neither a number with its bands nor a coarse scale names people.
        const auto people = csvOf("age,band,born,older,score,quit", 600, [](int, Random& random) {
            const int age = 20 + random.below(50);
            return Cells{age, age / 10, 2020 - age, int{age > 50}, random.below(30), random.below(2)};
        });
        QVERIFY(study(people).json()["group"].is_null());
        // Nor does one beside an id, or beside a column with many gaps.
        const auto gaps = csvOf("code,days,rare,quit", 1500, [](int r, Random& random) {
            return Cells{r * 7 % 1501, random.below(9), r % 2 == 0 ? QVariant(random.normal()) : u"NA"_s,
                         random.below(2)};
        });
        QVERIFY(study(gaps).json()["group"].is_null());
    }

    void anOutcomeThatChangesIsScoredByRowAndMayBeRare()
    {
        const auto lapses = csvOf("person_id,craving,quit", 200, [](int r, Random& random) {
            const bool lapsed = r % 15 == 0;
            return Cells{r / 10, random.normal(lapsed), int{lapsed}};
        });
        for (const char* options : {"--models logistic", "--models session-lda"}) {
            const Json result = study(lapses, options).json();
            QVERIFY(result["headline"]["per"] == "row" && result["headline"]["people"] == 20);
            QVERIFY(result["headline"]["auc"] == result["results"][0]["auc_within_folds"] &&
                    result["headline"]["auc"] < 0.88);
        }
    }

    void aScoreThatIsTooGoodNamesWhatCarriesIt()
    {
        const Json result = study(csvOf("before,after,skipped,noise,quit", 400, [](int r, Random& random) {
                                const double before = random.normal(20, 8);
                                const bool isBlank = random.chance(r % 2 == 1 ? 0.6 : 0.1);
                                return Cells{before, before - 3 * (r % 2) + random.normal(),
                                             isBlank ? QVariant(u"NA"_s) : random.normal(), random.normal(), r % 2};
                            })).json();
        const auto verdict = result["verdict"].get<QString>();
        QVERIFY(verdict.startsWith(u"This score is too good") && !verdict.contains(u"noise"));
        for (const char* part : {"before", "after", "skipped (and whether it is missing)"})
            VERIFY_CONTAINS(verdict.section(u"Leave out"_s, 0, 0), part);
    }

    void codesDatesWeightsAndEmptyColumnsAreNoPredictorsUnasked()
    {
        const auto csv = csvOf("age,weight,per_day,seen,WTINT2YR,rare,quit", 200, [](int r, Random& random) {
            return Cells{20 + random.below(80),
                         random.normal(80, 9),
                         r % 30 == 0 ? 999 : random.below(40),
                         20240101 + random.below(28),
                         random.uniform(1e3, 9e4),
                         r % 11 == 0 ? QVariant(random.normal()) : u"NA"_s,
                         r % 2};
        });
        const CallResult result = study(csv);
        QCOMPARE(result.json()["features"].dump(), R"(["age","weight"])");
        VERIFY_CONTAINS(result.err, "per_day (999)");
        const auto codesIn = [](std::vector<double> values) {
            return missingCodesIn({.values = std::move(values)}).join(u' ');
        };
        QCOMPARE(codesIn({1, 2, 7, 9}), u"7 9"_s);
        QCOMPARE(codesIn({-9, 0, 30, 95, 777, 999}), u"-9 777 999"_s);
        QCOMPARE(codesIn({90, 94, 97, 98, 99}) + codesIn({0, 1, 2, 7}) + codesIn({-9, -4, 0, 3}), QString());
    }

    void thePositiveClassFollowsTheWordsAndNotTheCounts()
    {
        for (const auto& [quit, other] : {std::pair("quit", "not quit"),
                                          {"Abstinent", "Relapsed"},
                                          {"non-smoker", "smoker"},
                                          {"NotSmoking", "StillSmoking"},
                                          {"responder", "non-responder"}}) {
            const auto csv = csvOf("age,quit", 60, [quit = quit, other = other](int r, Random& random) {
                return Cells{random.normal(), r % 3 == 0 ? other : quit};
            });
            QCOMPARE(study(csv).json()["positive"].get<QString>(), toQt(quit));
        }
    }

    void theEquationGivesTheModelInTheChosenUnitsAndReferences()
    {
        const QByteArray csv = survey(600, 1);
        QVERIFY(study(csv).json()["odds_ratios"][2]["term"] == "site: south against north");
        const Json result =
            study(csv, "--models logistic --set logistic.c=1000000 --per age=10 --reference site=south").json();
        QVERIFY(result["odds_ratios"][0]["term"] == "age, per 10" &&
                result["odds_ratios"][2]["term"] == "site: north against south");
        const Json& terms = result["equation"]["terms"];
        for (int i = 0; i < 3; ++i)
            VERIFY_NEAR(std::exp(terms[i]["coefficient"].get<double>()), result["odds_ratios"][i]["odds_ratio"], 1e-3);
        // A logistic model's probabilities add up to the number of cases.
        const Table table = readTable(Scratch().write("t.csv", csv));
        double expected = 0;
        for (int r = 0; r < table.rows(); ++r)
            expected += 1 / (1 + std::exp(-result["equation"]["intercept"].get<double>() -
                                          terms[0]["coefficient"].get<double>() * table.columns[0].values[r] / 10 -
                                          terms[1]["coefficient"].get<double>() * table.columns[1].values[r] -
                                          terms[2]["coefficient"].get<double>() * (r % 2 == 0)));
        VERIFY_NEAR(expected, std::ranges::count(table.columns[3].values, 1), 0.1);
        QCOMPARE(study(csv, "--models logistic --reference site=west").status, 2);
    }

    void aSavedModelKeepsItsRecallAndKnowsItsOwnPeople()
    {
        const Scratch scratch;
        const QString model = scratch.path("model.json");
        const QByteArray own = survey(1500, 1), others = survey(3000, 2);
        QCOMPARE(command("study quit % --models logistic --balance smote --save-model %",
                         {scratch.write("own.csv", own), model})
                     .status,
                 0);
        const auto apply = [&](const char* call, const QByteArray& csv) {
            return command(call, {model, scratch.write("new.csv", csv)});
        };
        const double recall = readJsonFile(model)["card"]["scores"]["recall"];
        const Json validated = apply("validate % % --by site --json", others).json();
        QVERIFY(recall > 0.5 && validated["best_by_subgroup"][1]["people"] == 1500);
        VERIFY_NEAR(validated["results"][0]["recall"], recall, 0.07);
        VERIFY_NEAR(validated["results"][0]["observed_over_expected"], 1, 0.12);
        const Json& confusion = validated["results"][0]["confusion"];
        QCOMPARE(apply("predict % %", others).out.count(QRegularExpression(uR"(\n\d+,1,)"_s)),
                 confusion[0][1].get<int>() + confusion[1][1].get<int>());

        const CallResult mixed = apply("validate % %", others + '\n' + own.split('\n').mid(1, 100).join('\n'));
        QCOMPARE(mixed.status, 1);
        VERIFY_CONTAINS(mixed.err, "ones that the model learned from");

        VERIFY_CONTAINS(apply("predict % %", survey(50, 3, 12)).err, "in other units");
        VERIFY_CONTAINS(apply("predict % %", "age,bmi,site\n" + QByteArray("40,,north\n").repeated(9)).err,
                        "\"bmi\" is wholly blank");
        const CallResult newSite = apply("predict % %", survey(50, 3, 1, "west"));
        QCOMPARE(newSite.status, 0);
        VERIFY_CONTAINS(newSite.err, "never seen: west");
    }

    void thePapersFiguresStandOnlyBesideALikeStudy()
    {
        const auto report = [](const QString& data) {
            return command("study quit % --models lda,logistic --balance none --split 70/15/15", {data}).out;
        };
        QVERIFY(!report(Scratch().write("t.csv", survey(300, 1))).contains(u"Beside the published"));
        const QString example = report(u"example"_s);
        VERIFY_CONTAINS(example, "by its AUC on the validation part");
        // Its F-score is of those who go on smoking, who are the many.
        VERIFY_CONTAINS(example, "0.80 | 0.8");
    }
};
NICO_SUITE(StudyDefaultsTest)

} // namespace nico::test

#include "study_defaults_test.moc"
