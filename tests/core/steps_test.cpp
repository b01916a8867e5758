#include "core/table/readers/read_table.h"
#include "core/table/steps/steps.h"
#include "core/table/tokenizer.h"
#include "tests/support/suite.h"

namespace nico::test {

class StepsTest : public QObject {
    Q_OBJECT

    /// The named columns of a small survey after the steps, in which "OTHER" stands for a second file.
    static QString after(const QStringList& steps, const QStringList& names, const QByteArray& other = {})
    {
        const Scratch scratch;
        Table table = readTable(scratch.write(
            "a.csv", "id,age,job,smokes\n1,25,office,1\n2,45,farm hand,3\n3,,office,2\n4,70,factory,9\n"));
        for (QString step : steps)
            applyStep(table, step.replace(u"OTHER"_s, quoted(scratch.write("other file.csv", other))));
        std::erase_if(table.columns, [&](const Column& column) { return !names.contains(column.name); });
        return contentOf(table);
    }

private slots:
    void conditionsFollowThreeValuedLogic()
    {
        const auto truths = [](const char* condition) {
            return after({u"derive t = "_s + toQt(condition)}, {u"t"_s}).mid(9);
        };
        QCOMPARE(truths("age >= 45"), u"0 1  1"_s);
        QCOMPARE(truths("not AGE>=45"), u"1 0  0"_s);
        QCOMPARE(truths("age < 30 or job = Office"), u"1 0 1 0"_s);
        QCOMPARE(truths("age < 30 and job != office"), u"0 0 0 0"_s);
        QCOMPARE(truths("smokes in (1, 2) and age is missing or job = \"farm hand\""), u"0 1 1 0"_s);
        QCOMPARE(truths("smokes in (1, 2) and (age is not missing or job = 'farm hand')"), u"1 0 0 0"_s);
        QCOMPARE(after({u"filter age > 30"_s}, {u"id"_s}), u"id:number 2 4"_s);
    }

    void valuesAreRecoded()
    {
        QCOMPARE(after({u"missing 7, 9 in smokes"_s, u"merge 1, 2 in smokes into current"_s}, {u"smokes"_s}),
                 u"smokes:category current 3 current "_s);
        QCOMPARE(after({u"band age at 45, 65 as group"_s}, {u"group"_s}), u"group:category <45 45 to <65  65+"_s);
        QCOMPARE(after({u"merge factory, \"farm hand\" in job into factory"_s, u"category id"_s}, {u"id"_s, u"job"_s}),
                 u"id:category 1 2 3 4 job:category office factory office factory"_s);
    }

    void numbersAreComputedAndColumnsRenamed()
    {
        QCOMPARE(after({u"compute x = -2^2+age/5*(smokes - 1)"_s}, {u"x"_s}), u"x:number -4 14  108"_s);
        QCOMPARE(after({u"rename age to \"age-now\""_s, u"compute x = round(sqrt(\"age-now\")) / (id-2)"_s},
                       {u"x"_s, u"age"_s}),
                 u"x:number -5   4"_s);
        VERIFY_FAILS(after({u"compute x = job * 2"_s}, {}), "must hold numbers");
        VERIFY_FAILS(after({u"compute x = age +"_s}, {}), "It ends where");
        VERIFY_FAILS(after({u"rename age to Job"_s}, {}), "already");
    }

    void filesAreStackedAndJoined()
    {
        QCOMPARE(after({u"stack OTHER"_s}, {u"age"_s, u"job"_s, u"bmi"_s}, "JOB,ID,bmi\nshop,5,22\n"),
                 u"age:number 25 45  70  job:category office farm hand office factory shop bmi:number     22"_s);
        QCOMPARE(after({u"join OTHER on id"_s}, {u"age_2"_s}, "ID,age\n4,71\n9,1\n1,26\n"), u"age_2:number 26   71"_s);
        VERIFY_FAILS(after({u"join OTHER on id"_s}, {}, "id,x\n1,1\n1,2\n"), "Line 3 of the other file repeats");
    }

    void mistakesAreNamed()
    {
        VERIFY_FAILS(after({u"filter job = ofice"_s}, {}), "It has: factory, farm hand, office.");
        VERIFY_FAILS(after({u"filter job = farm hand"_s}, {}), "has no value \"farm\"");
        VERIFY_FAILS(after({u"filter job > office"_s}, {}), "must hold numbers");
        VERIFY_FAILS(after({u"filter age > 100"_s}, {}), "No row meets");
        VERIFY_FAILS(after({u"filter (age > 1"_s}, {}), "where \")\" should come");
        VERIFY_FAILS(after({u"band age at 50, 40"_s}, {}), "must rise");
        VERIFY_FAILS(after({u"sort age"_s}, {}), "is not one of");
    }
};
NICO_SUITE(StepsTest)

} // namespace nico::test

#include "steps_test.moc"
