#include "core/store/sessions.h"
#include "core/study/assessment.h"
#include "tests/support/window_driver.h"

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
        for (const char* part : {"It qualifies for use on patients", "Per person", "Per row", "Paper protocol accuracy",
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
        user.click("saveModel");
        user.settle();
        QVERIFY(!QFile::exists(scratch.path("knn.json")));
        user.expect("question");
        user.click("putToUse");
        user.find("clinicModels");
        VERIFY_CONTAINS(user.text(), "Severity model in use | KNN");
        user.snap("researchModels");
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
        QCOMPARE(assessSession(*store, session).estimate.value().level(), Level::NonSmoker);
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
