#include "core/base/system/files.h"
#include "core/numeric/learn/learner.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/random.h"
#include "tests/support/command_line.h"

namespace nico::test {

/// Every learner on data that is valid but odd: a whole answer, or a message that names the cause.
class AwkwardTest : public QObject {
    Q_OBJECT

    static constexpr const char* quickly = "--set resnn.units=8,forest.trees=5,boosting.trees=5,mlp.epochs=5,"
                                           "deep-mlp.epochs=5,tabnet.epochs=3 --json ";

    /// Each "?" in `cells` becomes a random number. The first row has `firstCells`, if given.
    static QByteArray table(int rows, int quitters, const QByteArray& cells, const QByteArray& firstCells = {})
    {
        Random random(1);
        QByteArray csv;
        for (int c = 0; c <= cells.count(','); ++c)
            csv += 'x' + QByteArray::number(c) + ',';
        csv += "quit\n";
        for (int r = 0; r < rows; ++r) {
            for (const char letter : r == 0 && !firstCells.isEmpty() ? firstCells : cells)
                csv += letter == '?' ? QByteArray::number(random.normal(), 'f', 3) : QByteArray(1, letter);
            csv += r < quitters ? ",1\n" : ",0\n";
        }
        return csv;
    }

    static CallResult study(const QByteArray& csv, const QByteArray& options, const QStringList& values = {})
    {
        const Scratch scratch;
        return command(("study quit % " + (quickly + options)).constData(),
                       QStringList{scratch.write("data.csv", csv)} + values);
    }

    /// Whether there are rows below the header, and each ends in two probabilities.
    static bool endsInProbabilities(const QString& csv)
    {
        const QStringList lines = csv.trimmed().split(u'\n').mid(1);
        return !lines.isEmpty() && std::ranges::all_of(lines, [](const QString& line) {
            return std::abs(line.section(u',', -1).toDouble() + line.section(u',', -2, -2).toDouble() - 1) < 1e-4;
        });
    }

private slots:
    void everyStepGivesWholeAnswers_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::newRow("three in a class") << table(20, 3, "?,?");
        QTest::newRow("constant, empty and nearly so") << table(20, 10, "?,5,,a,", "?,5,,b,7");
        QTest::newRow("more columns than rows") << table(10, 5, QByteArray("?,").repeated(29) + '?');
        QTest::newRow("one value far from the rest") << table(20, 10, "?,?e-30", "?,1e14");
        QTest::newRow("values that barely differ") << table(20, 10, "?,0", "?,2e-45");
    }

    void everyStepGivesWholeAnswers()
    {
        QFETCH(QByteArray, csv);
        const Scratch scratch;
        QStringList models;
        for (const Learner& learner : knownLearners())
            models << toQt(learner.id);
        for (const char* options : {"--balance adasyn --pca on --select lasso", "--balance weights --select forest",
                                    "--balance smote --tune"}) {
            const CallResult result = study(csv, QByteArray("--folds 3 --models % --predictions % ") + options,
                                            {models.join(u','), scratch.path("p.csv")});
            QVERIFY2(result.status == 0, qPrintable(result.err));
            QVERIFY2(endsInProbabilities(QString::fromUtf8(readFile(scratch.path("p.csv")))), options);
        }
    }

    void everyModelExplainsAndAnswersRowsUnlikeItsOwn()
    {
        const Scratch scratch;
        const QString rows = scratch.write("new.csv", "x0,x1,x2\n0,1,a\n0,0,unseen\n0,,\n"),
                      extreme = scratch.write("far.csv", "x0,x1,x2\n0,1,a\n0,1,a\n9e14,1,a\n");
        for (const Learner& learner : knownLearners()) {
            const CallResult result =
                study(table(20, 10, "?e-30,?,a", "0,?,b"), "--models % --balance none --explain --save-model %",
                      {toQt(learner.id), scratch.path("model.json")});
            QVERIFY2(result.status == 0, qPrintable(result.err));
            for (const Json features = result.json()["explanation"]["features"]; const Json& feature : features)
                QVERIFY2(feature["mean_abs_shap"].is_number() && feature["permutation_importance"].is_number(),
                         learner.label);
            const CallResult answers = command("predict % %", {scratch.path("model.json"), rows});
            QVERIFY2(endsInProbabilities(answers.out), qPrintable(toQt(learner.id) + answers.out + answers.err));
            VERIFY_CONTAINS(answers.err, "never seen: unseen");
            QVERIFY(command("predict % %", {scratch.path("model.json"), extreme}).out.endsWith(u"\n2,,,\n"));
        }
    }

    void whatCannotBeLearnedIsNamed()
    {
        QCOMPARE(study(table(20, 2, "?,?"), "--models knn").status, 0);
        VERIFY_CONTAINS(study(table(20, 2, "?,?"), "--models knn --tune").err, "class \"1\" for tuning");
        VERIFY_CONTAINS(study(table(20, 10, "0", "1"), "--models knn").err, "No predictor varies");
    }
};
NICO_SUITE(AwkwardTest)

} // namespace nico::test

#include "awkward_test.moc"
