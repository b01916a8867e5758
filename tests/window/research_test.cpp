#include "core/base/system/files.h"
#include "core/records/estimates/assessment.h"
#include "core/records/simulated/example_cohorts.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QDoubleSpinBox>
#include <QLabel>

namespace nico::test {

class ResearchTest : public QObject {
    Q_OBJECT

private slots:
    void theClinicsSessionsAreStudiedAndAModelIsPutToUse()
    {
        const Scratch scratch;
        WindowDriver user;
        user.openDemo();
        user.click("goResearch");
        user.click("useClinic");
        user.find("columns");
        user.snap("researchData");
        user.choose("researchTabs", u"Options"_s);
        user.click("paperProtocol");
        user.snap("researchOptions");
        user.click("runStudy");
        user.find("results");
        for (const char* part : {"only a demo clinic can use it", "Per person", "Per row", "Paper protocol accuracy",
                                 "Predictors: spo2, pr, pi, sys, dia."})
            VERIFY_CONTAINS(user.text(), part);
        user.snap("researchResults");
        user.choose("evaluation", u"KNN"_s);
        VERIFY_CONTAINS(user.text(), "Confusion matrix, per person | ROC, per person");
        user.snap("researchDetail");
        user.expectFile(scratch.path("knn.json"));
        user.expect("message", [&] {
            VERIFY_CONTAINS(user.text(), "cannot be written to a file");
            QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Enter);
        });
        user.trigger("saveModel");
        user.settle();
        QVERIFY(!QFile::exists(scratch.path("knn.json")));
        user.choose("evaluation", u"Session LDA, PCA"_s);
        user.expect("question");
        user.click("putToUse");
        user.find("clinicModels");
        user.see(u"Dependence level from vital signs | Session LDA, PCA"_s);
        user.snap("researchModels");
        user.choose("researchTabs", u"Trial"_s);
        user.trigger("aids_4");
        user.see(u"were not randomised"_s);
        user.snap("clinicAids");
    }

    void aModelFromAFileTakesTheInputsThatTheClinicsDeviceGives()
    {
        const TestClinic store;
        const Id session = addSession(*store, steadySession(store.patient));
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goResearch");
        user.expectFile(store.write("cohort.csv", vitalsCsv(123, 1)));
        user.click("openFile");
        user.click("runStudy");
        user.find("results");
        VERIFY_CONTAINS(user.text(), "Predictors: spo2, pr, pi.");
        user.expect("question");
        user.click("putToUse");
        user.find("clinicModels");
        QCOMPARE(viewSession(*store, session).estimate.value().level(), Level::NonSmoker);
    }

    void aRawFileIsPreparedStudiedExplainedAndRunAgain()
    {
        const Scratch scratch;
        WindowDriver user;
        user.click("researchOnly");
        user.choose("preset", u"quitting"_s);
        user.expectFile(
            scratch.write("survey.csv", exampleCsv(presetNamed(u"quit"_s)).replace(",quit\n", ",status\n")));
        user.click("openFile");
        VERIFY_CONTAINS(user.find<QLabel>("dataNotes").text(), "Choose the column that holds the outcome");
        user.expect("stepDialog", [&] {
            user.type("name", u"stopped"_s);
            user.type("condition", u"status = 1 or"_s);
            user.click("accept");
            VERIFY_CONTAINS(user.text(), "It ends where a name or a value should come");
            user.type("condition", u"status = 1"_s);
            user.snap("stepDialog");
            user.click("accept");
        });
        user.trigger("step_derive");
        user.find("runStudy");
        user.choose("by", u"sex"_s);
        user.find("runStudy");
        user.snap("surveyData");
        user.choose("researchTabs", u"Explore"_s);
        QTRY_VERIFY(user.text().contains(u"Variance by principal component"));
        user.snap("surveyExplore");
        user.choose("researchTabs", u"Options"_s);
        for (const char* name : {"model_mlp", "model_deep-mlp", "model_svm", "balance_adasyn"})
            user.click(name);
        user.choose("selection", u"Lasso"_s);
        user.expectForm("settingsDialog", {{"forest", u"trees=40"_s}});
        user.click("modelSettings");
        user.expect("codingsDialog", [&] {
            user.type("coding_age", u"10"_s);
            user.snap("codingsDialog");
            user.click("accept");
        });
        user.click("codings");
        user.click("runStudy");
        user.find("results");
        for (const char* part :
             {"age, per 10", "The positive class is stopped = 1", "Friedman test", "Odds ratios", "scores by subgroup",
              "Geometric mean, by fold", "Decision curve", "Selection of predictors", "trees=40",
              "KNN: error by number of neighbours", "SIMULATED"})
            VERIFY_CONTAINS(user.text(), part);
        user.find<QDoubleSpinBox>("threshold").setValue(0.25);
        QTRY_VERIFY(user.text().contains(u"predicted above a probability of 0.25"));
        user.choose("subgroup", u"female"_s);
        user.snap("surveyResults");
        user.expectFile(scratch.path("chart.svg"));
        user.find("results").findChild<QAction*>(u"save_svg"_s)->trigger();
        QVERIFY(readFile(scratch.path("chart.svg")).contains("SIMULATED: Confusion matrix"));
        user.expectFile(scratch.path("study.json"));
        user.trigger("saveStudy");

        user.choose("researchTabs", u"Explain"_s);
        user.choose("explainedModel", u"Random forest"_s);
        user.type("explainedPerson", u"S17"_s);
        user.click("explain");
        user.find("explanationReport");
        VERIFY_CONTAINS(user.text(), "SHAP summary | Person S17: from");
        VERIFY_CONTAINS(user.text(), "SHAP by category, ");
        user.snap("surveyExplain");

        user.choose("researchTabs", u"Data"_s);
        user.expectFile(scratch.path("study.json"));
        user.click("openStudy");
        user.find("results");
        VERIFY_CONTAINS(user.text(), "and so is every prediction");
    }

    void sessionsAreBrowsedOverlaidAndExcluded()
    {
        const Scratch scratch;
        WindowDriver user;
        user.openDemo();
        user.click("goResearch");
        user.choose("researchTabs", u"Session browser"_s);
        QTRY_VERIFY(user.text().contains(u"123 of 123 sessions"));
        user.click("nextSession");
        QCOMPARE(user.find<GridView>("sessionList").selectedRow(), 1);
        user.snap("browser");
        user.expectPdf(scratch.path("one.pdf"));
        user.click("browserReport");
        for (const char* part : {"Blood pressure", "FTND", "SD of the pulse"})
            VERIFY_CONTAINS(textOfPdf(scratch.path("one.pdf")), part);
        user.choose("levelFilter", u"Heavy"_s);
        VERIFY_CONTAINS(user.text(), "15 of 123 sessions");
        user.click("overlayAll");
        user.expectForm("textDialog", {{"text", u"Talking throughout"_s}});
        user.click("excludeSession");
        QTRY_VERIFY(user.text().contains(u"Talking throughout"));
        user.snap("browserOverlay");
        user.expectPdf(scratch.path("sessions.pdf"));
        user.click("browserReport");
        VERIFY_CONTAINS(textOfPdf(scratch.path("sessions.pdf")), "Heavy, average");
        user.choose("researchTabs", u"Data"_s);
        user.click("useClinic");
        VERIFY_CONTAINS(user.find<QLabel>("dataNotes").text(), "Sessions that a researcher has excluded: 1.");
    }

    void columnsAreSearchedClearedAndPreviewedAndOldResultsMarked()
    {
        WindowDriver user;
        user.click("researchOnly");
        user.find("researchOverview");
        user.snap("researchOverview");
        user.click("try_copd");
        user.type("columnSearch", u"hours"_s);
        user.click("clearPredictors");
        user.awaitWork();
        user.click("showRows");
        QCOMPARE(user.find<GridView>("firstRows").grid().header, QStringList{u"sleep_hours"_s});
        user.type("columnSearch", {});
        user.snap("firstRows");
        user.choose("researchTabs", u"Options"_s);
        for (const char* name : {"model_forest", "model_mlp", "model_resnn", "model_tabnet"})
            user.click(name);
        user.click("runStudy");
        user.find("results");
        VERIFY_CONTAINS(user.text(), "self_rated_health, hypertension");
        QVERIFY(!user.shows("staleResults"));
        user.snap("copdResults");

        user.choose("researchTabs", u"Data"_s);
        user.click("clearPredictors");
        user.see(u"No column is left"_s);
        user.click("resetPredictors");
        user.find("runStudy");
        user.choose("researchTabs", u"Earlier results"_s);
        user.find("staleResults");
    }

    void aTrialIsAnalysedFromAFileAndOneDiaryIsDrawn()
    {
        const Scratch scratch;
        WindowDriver user;
        user.click("researchOnly");
        user.click("goTrial");
        user.click("exampleTrial");
        user.see(u"Kaplan–Meier curves"_s);
        user.snap("trial");
        user.expect("trialDialog", [&] {
            user.choose("lost", u"left out"_s);
            user.snap("trialDialog");
            user.click("accept");
        });
        user.click("trialOptions");
        user.see(u"Lost, and left out"_s);

        user.expectFile(scratch.write("trial.csv",
                                      "given,status\ngum,quit\ngum,quit\ngum,\nnone,quit\nnone,smokes\nnone,smokes\n"));
        user.click("openTrial");
        user.see(u"Choose the column that holds the arm"_s);
        user.choose("trialArm", u"given"_s);
        user.choose("trialControl", u"none"_s);
        user.choose("trialOutcome", u"status=quit"_s);
        user.see(u"2 of 3 (66.7%) were abstinent with gum, and 1 of 3 (33.3%) with none. The risk ratio is 2.00"_s);

        user.choose("researchTabs", u"Diary forecasts"_s);
        user.click("exampleDiaries");
        user.choose("diaryPerson", u"2"_s);
        user.see(u"The diary of"_s);
        user.snap("oneDiary");
    }

    void aRunCanBeCancelled()
    {
        const TestClinic store;
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goResearch");
        user.expectFile(store.write("cohort.csv", vitalsCsv(600, 1)));
        user.click("openFile");
        user.click("runStudy");
        user.click("cancelTask");
        QTRY_VERIFY(!user.shows("taskBar"));
        QVERIFY(!user.shows("results"));
    }
};
NICO_SUITE(ResearchTest)

} // namespace nico::test

#include "research_test.moc"
