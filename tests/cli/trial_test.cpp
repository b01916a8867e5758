#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// The expected values are from R 4.2 with survival 3.5, and from statsmodels 0.13, on the table of `madeUpTrial`.
class TrialTest : public QObject {
    Q_OBJECT

    /// Three arms, with many tied times and a tenth lost.
    static QByteArray madeUpTrial()
    {
        QString csv = u"arm,age,sex,time,ev,quit\n"_s;
        for (int i = 0; i < 90; ++i) {
            const int age = 20 + i * 37 % 45, time = (1 + i * 53 % 29 * (1 + i % 3) + age / 10) / 2;
            csv += u"%1,%2,%3,%4,%5,%6\n"_s.arg("abc"[i % 3])
                       .arg(age)
                       .arg("fm"[(i * i + i / 7) % 2])
                       .arg(std::min(time, 24))
                       .arg(time < 24 && i % 7 != 3)
                       .arg(i % 10 == 9 ? QString() : QString::number((i * i * 7 + age) % 11 < 3 + 2 * (i % 3)));
        }
        return csv.toUtf8();
    }

    static CallResult trialOn(const QByteArray& csv, const char* options)
    {
        return command((QByteArray("trial % --arm arm --json ") + options).constData(),
                       {Scratch().write("t.csv", csv)});
    }

    static void verifyEffect(const Json& effect, double estimate, double low, double high)
    {
        VERIFY_NEAR(effect.at("estimate").get<double>() / estimate, 1, 1e-4);
        VERIFY_NEAR(effect.at("low").get<double>() / low, 1, 1e-4);
        VERIFY_NEAR(effect.at("high").get<double>() / high, 1, 1e-4);
    }

private slots:
    void abstinenceAgreesWithStatsmodels()
    {
        const Json trial = trialOn(madeUpTrial(), "--control a --outcome quit --adjust age,sex").json();
        const Json& third = trial["comparisons"][1];
        QVERIFY(third["arm"] == "c" && third["hazard_ratio"].is_null() && trial["arms"][0]["lost"] == 3);
        verifyEffect(third["crude"]["risk_ratio"], 3, 1.38485, 6.4989);
        verifyEffect(third["crude"]["risk_difference"], 0.4, 0.17368, 0.62632);
        verifyEffect(third["crude"]["number_needed_to_treat"], 2.5, 1 / 0.62632, 1 / 0.17368);
        verifyEffect(third["crude"]["odds_ratio"], 6, 1.8905, 19.04261);
        verifyEffect(third["risk_ratio"], 2.99997, 1.38555, 6.49549);
        verifyEffect(third["risk_difference"], 0.39999, 0.17293, 0.62705);
        verifyEffect(third["odds_ratio"], 6.00716, 1.88794, 19.11396);
        verifyEffect(third["complete_cases"]["risk_ratio"], 3.03882, 1.45091, 6.36456);
        verifyEffect(
            trialOn(madeUpTrial(), "--control a --outcome quit --lost excluded").json()["comparisons"][1]["odds_ratio"],
            7, 2.08797, 23.46773);
    }

    void timesAgreeWithR()
    {
        const Json trial = trialOn(madeUpTrial(), "--control a --time time --event ev --adjust age,sex").json();
        const Json &second = trial["comparisons"][0], &third = trial["comparisons"][1], &control = trial["arms"][0];
        verifyEffect(second["crude"]["hazard_ratio"], 0.2694115, 0.13803897, 0.5258122);
        verifyEffect(third["hazard_ratio"], 0.1283065, 0.05818795, 0.2829204);
        VERIFY_NEAR(second["crude"]["proportional_hazards_p"], 0.6387463, 1e-4);
        VERIFY_NEAR(third["proportional_hazards_p"], 0.2339510, 1e-4);
        VERIFY_NEAR(second["log_rank_p"], 5.709458e-05, 1e-10);
        QVERIFY(control["median"] == 9 && control["median_low"] == 6 && control["median_high"] == 13);
        QVERIFY(trial["arms"][2]["median"].is_null() && trial["arms"][2]["median_low"] == 17);
        Json atTwelve;
        for (const Json& step : control["curve"])
            if (step["time"] <= 12)
                atTwelve = step;
        VERIFY_NEAR(atTwelve["survival"], 0.34828252, 1e-7);
        VERIFY_NEAR(atTwelve["low"], 0.17745533, 1e-7);
        VERIFY_NEAR(atTwelve["high"], 0.52549745, 1e-7);
    }

    void someoneWithNoRowAtTheVisitIsLostAlsoAfterAFilter()
    {
        const QByteArray csv = "id,arm,month,status\n1,x,1,quit\n1,x,6,quit\n2,x,1,quit\n3,x,1,smoking\n3,x,6,smoking\n"
                               "4,y,6,quit\n4,y,1,smoking\n5,y,1,smoking\n";
        for (const char* options : {"--control x --outcome status", "--control x --outcome status --where month=6"}) {
            const Json arms = trialOn(csv, options).json()["arms"];
            QVERIFY(arms[0]["people"] == 3 && arms[0]["abstinent"] == 1 && arms[0]["lost"] == 1);
            QVERIFY(arms[1]["rate"] == 0.5 && arms[1]["complete_case_rate"] == 1);
        }
        const Json early = trialOn(csv, "--control x --outcome status --at 1").json();
        QVERIFY(early["arms"][0]["abstinent"] == 2 && early["arms"][0]["lost"] == 0);
        // Nobody in the second arm had quit, which leaves no ratio but a difference.
        QVERIFY(early["comparisons"][0]["risk_ratio"].is_null());
        QVERIFY(early["comparisons"][0]["risk_difference"]["high"] > 0);
        VERIFY_CONTAINS(trialOn(csv + "5,x,6,quit\n", "--control x --outcome status").err,
                        "differs between one person's rows");
    }

    void anArmWithOneOutcomeIsNotTakenAsCertain()
    {
        const QByteArray csv = "arm,quit\n" + QByteArray("x,1\n").repeated(4) + QByteArray("x,0\n").repeated(5) +
                               QByteArray("y,1\n").repeated(3);
        const Json effects = trialOn(csv, "--control x --outcome quit").json()["comparisons"][0];
        verifyEffect(effects["risk_difference"], 5.0 / 9, -0.075907, 0.811221);
        QVERIFY(effects["risk_ratio"]["estimate"] > 2.2 && effects["risk_ratio"]["low"] < 1 &&
                effects["odds_ratio"].is_null());
    }

    void whatCouldMeanTwoThingsIsAskedOrShown()
    {
        const QByteArray csv = "arm,code,days,free\nx,A,5,0\nx,B,90,1\nx,A,20,0\ny,B,90,1\ny,A,30,0\ny,B,90,1\n";
        VERIFY_CONTAINS(trialOn(csv, "--control x --outcome code").err, "Name one, as in code=A");
        QVERIFY(trialOn(csv, "--control x --outcome code=B").json()["arms"][1]["abstinent"] == 2);
        VERIFY_CONTAINS(trialOn(csv, "--control x --time days --event free").err, "The event is free = 0");
        VERIFY_CONTAINS(trialOn(csv, "--control z --outcome free").err, "It has: x, y.");
        QCOMPARE(trialOn(csv, "--outcome free").status, 2);
        VERIFY_CONTAINS(trialOn(csv, "--control x --outcome arm=y").err, "is the arm");
        QCOMPARE(trialOn(csv, "--control x --time days").status, 2);
    }

    void theReportHasWhatConsortAsksOfTheNumbers()
    {
        const Scratch scratch;
        QCOMPARE(command("trial example --adjust ftnd --pdf %", {scratch.path("t.pdf")}).status, 0);
        const QString report = textOfPdf(scratch.path("t.pdf"));
        for (const char* part :
             {"SIMULATED", "Randomised: 400", "Lost to follow-up", "At risk at days", "Number needed to treat",
              "complete cases", "Proportional hazards", "median (quartiles)"})
            VERIFY_CONTAINS(report, part);
    }

    void aClinicsAidsAreComparedAsNotRandomised()
    {
        const Scratch scratch;
        const QString folder = demoIn(scratch.path("demo"))->folder();
        const CallResult result = command("trial % --json", {folder});
        VERIFY_CONTAINS(result.err, "were not randomised");
        QVERIFY(result.json()["randomised"] == false && result.json()["arms"].size() > 1);
        QVERIFY(result.json()["people"] > command("trial % --weeks 12 --json", {folder}).json()["people"]);
    }

    void anOutcomeIsReadByItsHeadingAndItsWords()
    {
        const QByteArray csv = "arm,still_smoking,status,code\nx,yes,smoking,2\nx,no,abstinent,1\nx,,lost,9\n"
                               "y,no,abstinent,1\ny,no,abstinent,1\ny,yes,smoking,2\n";
        for (const QByteArray outcome : {"still_smoking", "status", "status=abstinent", "code=1"}) {
            const Json arms = trialOn(csv, ("--control x --outcome " + outcome).constData()).json()["arms"];
            QVERIFY2(arms[0]["lost"] == 1 && arms[0]["abstinent"] == 1 && arms[1]["abstinent"] == 2,
                     outcome.constData());
        }
    }

    void visitsInWordsKeepTheLostAndAStrayOneIsNotTheEnd()
    {
        QByteArray words = "id,arm,visit,quit\n", numbers = words;
        for (int id = 0; id < 40; ++id) {
            const QByteArray person = QByteArray::number(id) + (id % 2 == 0 ? ",x," : ",y,");
            words += person + "early,1\n" + (id < 30 ? person + "end,1\n" : QByteArray());
            numbers += person + "4,1\n" + (id < 30 ? person + "26,1\n" : QByteArray());
        }
        VERIFY_CONTAINS(trialOn(words, "--control x --outcome quit").err, "Choose the visit that counts: early, end.");
        for (const CallResult& call : {trialOn(words, "--control x --outcome quit --at end"),
                                       trialOn(words, "--control x --outcome quit --where visit=end"),
                                       trialOn(numbers + "0,x,27,1\n", "--control x --outcome quit")})
            QVERIFY2(call.status == 0 && call.json()["arms"][0]["lost"] == 5 && call.json()["people"] == 40,
                     qPrintable(call.err));
    }

    void aTimeThatIsBlankOrACodeForTheCensoredStopsIt()
    {
        const QByteArray csv = "arm,time,ev\nx,1,1\nx,4,1\nx,T,0\ny,2,1\ny,6,1\ny,T,0\n";
        const char* options = "--control x --time time --event ev";
        VERIFY_CONTAINS(trialOn(QByteArray(csv).replace("T", ""), options).err, "have no \"time\"");
        VERIFY_CONTAINS(trialOn(QByteArray(csv).replace("T", "999"), options).err, "looks like a missing code");
        QCOMPARE(trialOn(QByteArray(csv).replace("T", "77"), options).status, 0);
    }

    void eachSiteMayNumberItsOwnPeople()
    {
        const QByteArray csv = "id,site,arm,quit\n1,1,x,0\n2,1,y,1\n1,2,y,0\n2,2,x,1\n";
        QCOMPARE(trialOn(csv, "--control x --outcome quit").json()["people"].get<int>(), 4);
    }
};
NICO_SUITE(TrialTest)

} // namespace nico::test

#include "trial_test.moc"
