#include "core/base/text/dates.h"
#include "core/clinic/views/models.h"
#include "core/clinic/views/study_data.h"
#include "core/numeric/parallel.h"
#include "core/records/estimates/assessment.h"
#include "core/records/estimates/clinic_model.h"
#include "core/records/estimates/training_sessions.h"
#include "core/store/rows/models.h"
#include "core/study/models/model_use.h"
#include "core/study/run/runner.h"
#include "demo/demo_clinic.h"
#include "tests/support/numbers.h"
#include "tests/support/records.h"

namespace nico::test {

class SeverityTest : public QObject {
    Q_OBJECT

    static StudyPlan planOf(std::vector<std::string> models, Balance balance = Balance::None)
    {
        return {&presetNamed(u"severity"_s), std::move(models), {balance}, {false}};
    }

    static std::shared_ptr<const Cohort> cohortOf(const Source& source)
    {
        return std::make_shared<const Cohort>(buildCohort(source, presetNamed(u"severity"_s), {}));
    }

    static Source sourceOf(const QByteArray& csv) { return fileSource(Scratch().write("vitals.csv", csv)); }

private slots:
    void shuffledLabelsStayAtChanceButFoolThePaperProtocol()
    {
        StudyPlan plan = planOf({"tree", "knn", "svm", "session-lda"}, Balance::Smote);
        plan.paperProtocol = true;
        const StudyResult result = runStudy(cohortOf(sourceOf(vitalsCsv(123, 2, false))), plan);
        QCOMPARE(result.evaluations.size(), 7);
        for (const Evaluation& evaluation : result.evaluations) {
            const double accuracy = evaluation.rowScores.overall[Metric::Accuracy];
            QVERIFY(evaluation.combination.protocol == Protocol::Paper ? accuracy > 0.95 : accuracy < 0.45);
            QVERIFY(!evaluation.qualification || !evaluation.qualification->qualifies());
        }
    }

    void tellingSmokersFromOthersDoesNotQualify()
    {
        Source source = sourceOf(vitalsCsv(123, 3));
        Column& level = source.table.columns[1];
        for (int row = 0; row < source.table.rows(); ++row)
            if (level.textAt(row) != u"non-smoker")
                level.values[row] = row / 60 % 3;
        const Qualification found = *runStudy(cohortOf(source), planOf({"session-lda"})).evaluations[0].qualification;
        QVERIFY(found.accuracy > 0.4);
        VERIFY_CONTAINS(found.obstacle, "better than chance");
    }

    void goodFoldsDoNotQualifyUnlessTheRefitAgrees()
    {
        const StudyResult result = runStudy(cohortOf(sourceOf(vitalsCsv(123, 1))), planOf({"session-lda"}));
        QVERIFY(result.evaluations[0].qualifies());
        Predictions blind = result.evaluations[0].rows;
        std::ranges::fill(blind.probabilities.values(), 0.25F);
        VERIFY_CONTAINS(
            qualify(*result.cohort, result.evaluations[0].rows, [&](FoldOrder) { return blind; }, 1, 1, {}).obstacle,
            "better than chance");
    }

    void aLevelNeedsTenPeople()
    {
        const StudyResult result = runStudy(cohortOf(sourceOf(vitalsCsv(80, 1))), planOf({"session-lda"}));
        VERIFY_CONTAINS(result.evaluations[0].qualification->obstacle, "\"Heavy\" has 9 of the 10");
    }

    void theNumbersDoNotDependOnThreadsAndARefitIsTheTestedModel()
    {
        const auto cohort = cohortOf(sourceOf(vitalsCsv(50, 1)));
        const StudyPlan plan = planOf({"tree", "svm", "session-lda"}, Balance::Smote);
        const auto restore = qScopeGuard([] { setThreadLimit(0); });
        setThreadLimit(1);
        const StudyResult alone = runStudy(cohort, plan);
        setThreadLimit(5);
        const StudyResult together = runStudy(cohort, plan);
        const auto tested = indicesWhere(cohort->data.rows(), [&](int row) { return alone.folds[row] == 2; });
        for (int i = 0; i < 3; ++i) {
            QVERIFY(alone.evaluations[i].rows.probabilities == together.evaluations[i].rows.probabilities);
            Pipeline again = refit(alone, alone.evaluations[i], 2);
            QVERIFY(again.predict(cohort->data.subset(tested)) ==
                    alone.evaluations[i].rows.probabilities.pickRows(tested));
        }
    }

    void aSavedSessionLdaGetsNewPeopleRight()
    {
        const Scratch scratch;
        const StudyResult result = runStudy(cohortOf(sourceOf(vitalsCsv(123, 1))), planOf({"session-lda"}));
        saveModel(scratch.path("model.json"), result, result.evaluations[0]);
        const SavedModel model = loadModel(scratch.path("model.json"));
        Table others = sourceOf(vitalsCsv(615, 9)).table;
        others.columns[2].values[1] = missingValue;
        const Matrix p = predictTable(model, others).probabilities;
        QVERIFY(std::isnan(p(1, 0)));
        int right = 0;
        for (int row = 0; row < others.rows(); row += 60)
            right += model.card.classes[argMax(p.row(row))] == others.columns[1].textAt(row);
        QVERIFY2(right >= 0.8 * 615, qPrintable(QString::number(right)));
    }

    void anEstimateIsGivenOnlyWhereTheModelApplies()
    {
        const Scratch scratch;
        const auto clinic = demoIn(scratch.path("demo"));
        Patient patient{.code = u"N1"_s, .name = u"New"_s, .born = today().addYears(-18)};
        Session session = steadySession(savePatient(*clinic, patient));
        const auto assess = [&] { return viewSession(*clinic, addSession(*clinic, session)); };
        VERIFY_CONTAINS(assess().noEstimate, "lacks: Blood pressure");
        session.pressure = {120, 80};
        const SessionResult sound = assess();
        QVERIFY(!sound.estimate.value().fromHeldOutFold());
        QVERIFY(selectEstimates(clinic->store(), sound.estimate->model, 0).at({sound.session.id, 1}) ==
                sound.estimate->probabilities);

        session.started = now().addDays(-1);
        VERIFY_CONTAINS(assess().noEstimate, "under 18");
        session.started = now();
        session.complete = false;
        VERIFY_CONTAINS(assess().noEstimate, "too little valid signal");
        session.complete = true;
        setBanding(*clinic, {5, 7});
        VERIFY_CONTAINS(assess().noEstimate, "another FTND banding");
        setBanding(*clinic, {});
        patient = recordOf(*clinic, session.patient).patient;
        patient.pregnant = true;
        savePatient(*clinic, patient);
        VERIFY_CONTAINS(assess().noEstimate, "pregnant");
    }

    void aTrainingPatientIsShownTheFoldThatLeftThemOut()
    {
        const Scratch scratch;
        const auto clinic = demoIn(scratch.path("demo"));
        const TrialCounter trials = trialCounterOf([&](const auto& work) { work(*clinic); });
        const StudyResult result =
            runSetup({.plan = planOf({"knn"})}, viewTrainingSessions(*clinic), trials).front().result;
        const auto& cohort = result.cohort;
        QCOMPARE(result.evaluations[0].qualification->modelsTried, 2);
        const auto fewer = runSetup({.plan = planOf({"knn"})},
                                    viewTrainingSessions(*clinic).after({u"filter session != 1"_s}), trials);
        QCOMPARE(fewer.front().result.evaluations[0].qualification->modelsTried, 3);
        const Id model = putToUse(*clinic, fitForClinic(viewClinic(*clinic), result, result.evaluations[0]));
        QCOMPARE(selectEstimates(clinic->store(), model, 0).size(), 123);
        // KNN would get every person right whom it had seen.
        int right = 0;
        for (const QString& session : cohort->sessions) {
            const SessionResult assessment = viewSession(*clinic, session.toLongLong());
            QVERIFY(assessment.estimate.value().fromHeldOutFold());
            right += assessment.estimate->level() == assessment.knownLevel;
        }
        VERIFY_NEAR(right / 123.0, result.evaluations[0].qualification->accuracy, 0.05);
        QVERIFY(right < 100);
    }

    void anEstimateIsExplainedByTheReadingsThatMakeIt()
    {
        const Scratch scratch;
        const auto clinic = demoIn(scratch.path("demo"));
        Session session = sessionOf(
            *clinic,
            databaseOf(*clinic).integer("SELECT s.id FROM sessions s JOIN ftnds USING (patient) WHERE total = 5"));
        const double faster = 190 - session.summaryOf(Vital::Pulse).mean;
        for (Sample& sample : session.samples)
            if (auto& pulse = sample.values[Vital::Pulse])
                *pulse += faster;
        const SessionResult assessment = viewSession(*clinic, addSession(*clinic, session));
        const Factor largest = assessment.factors.at(0);
        QVERIFY(assessment.estimate.value().level() == Level::Heavy);
        QVERIFY(largest.key == u"pr" && largest.answer == u"190" && largest.change > 0.3);
    }

    void trainingTakesOnlyThoseWhoConsentAndSimulationStaysInTheDemo()
    {
        const Scratch scratch;
        const auto clinic = demoIn(scratch.path("demo"));
        Patient patient = recordOf(*clinic, requirePatient(*clinic, u"D001"_s)).patient;
        patient.researchConsent = false;
        savePatient(*clinic, patient);
        const StudyResult result = runStudy(cohortOf(viewTrainingSessions(*clinic)), planOf({"session-lda"}));
        QCOMPARE(result.cohort->peopleCount(), 122);
        VERIFY_FAILS(fitForClinic(viewClinic(*TestClinic()), result, result.evaluations[0]), "simulated data");
    }
};
NICO_SUITE(SeverityTest)

} // namespace nico::test

#include "severity_test.moc"
