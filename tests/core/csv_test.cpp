#include "core/numeric/random.h"
#include "core/table/cell_values.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/csv.h"
#include "core/table/writers/csv_writer.h"
#include "tests/support/suite.h"

#include "core/table/readers/read_table.h"
#include <QStringEncoder>

namespace nico::test {

class CsvTest : public QObject {
    Q_OBJECT

    static Table parse(const QByteArray& bytes) { return tableFromCells(readCsvCells(bytes)); }

private slots:
    void filesAsPeopleSaveThemReadAlike_data()
    {
        QTest::addColumn<QByteArray>("file");
        const QByteArray head = "sex,kg,seen\n",
                         body = "male,1234.5,2024-01-31\nmale,,2024-02-01\nfemale,7,2024-03-02\n";
        QTest::newRow("clean") << head + body;
        QTest::newRow("mark and CR LF") << "\xEF\xBB\xBF" + QByteArray(head + body).replace("\n", "\r\n");
        QTest::newRow("CR") << QByteArray(head + body).replace('\n', '\r');
        QTest::newRow("UTF-16 and tabs") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16,
                           QStringEncoder::Flag::WriteBom)(QString::fromUtf8(head + body).replace(u',', u'\t')));
        QTest::newRow("quotes") << QByteArray(head + body).replace("female", "\"female\"").replace(",,", ", \"\" ,");
        QTest::newRow("title") << "Clinic export\nRows,3\n\n" + head + body;
        QTest::newRow("units and totals") << head + ",(kg),date\n" + body + "Total,1241.5,\n,,\n";
        QTest::newRow("dashes for units") << head + ",-,-\n" + body;
        QTest::newRow("two-row header") << "Person,Visit,\n" + head + body;
        QTest::newRow("separator line") << "sep=|\n" + QByteArray(head + body).replace(',', '|');
        QTest::newRow("European") << QByteArray(
            "sex;kg;seen\nmale;1.234,5;31.01.2024\nmale;n/a;01.02.2024\nfemale;7;02.03.2024");
        for (const auto& [name, dates] : std::vector<std::pair<const char*, QByteArrayList>>{
                 {"short years", {"1/31/24", "2/1/24", "3/2/24"}},
                 {"Excel's month names", {"31-Jan-24", "01-Feb-24", "02-Mar-24"}},
                 {"Stata's dates", {"31jan2024", "01feb2024", "02mar2024"}}})
            QTest::newRow(name) << head + "male,1234.5," + dates[0] + "\nmale,," + dates[1] + "\nfemale,7," + dates[2];
        QTest::newRow("American") << QByteArray(
            "sex, kg, seen,\nmale, \"1,234.5\", 1/31/2024,\n\nmale ,#N/A,2/1/2024,\nfemale,7.0,3/2/2024,\n");
    }

    void filesAsPeopleSaveThemReadAlike()
    {
        QFETCH(QByteArray, file);
        QCOMPARE(contentOf(parse(file)),
                 u"sex:category male male female kg:number 1234.5  7 seen:date 2024-01-31 2024-02-01 2024-03-02"_s);
    }

    void spellingsOfOneCategoryAreMerged()
    {
        QCOMPARE(parse("a,b\nyes,1\nYES,2\nyes.,3\nyes,4\nnone,5\n").column(u"A"_s).labels,
                 (QStringList{u"none"_s, u"yes"_s}));
    }

    void doubtIsNamedWithItsPlace()
    {
        VERIFY_CONTAINS(parse("a,b\n1,01/02/2024\n2,03/04/2024\n").columns[1].problem, "line 2");
        VERIFY_CONTAINS(parse("a;b\nx;1,234\ny;2,500\n").columns[1].problem, "decimals or for thousands");
        VERIFY_CONTAINS(parse("a,b\nx,1\ny,2\n\nz,about 3\nw,4\n").columns[1].problem, "line 5: \"about 3\"");
        VERIFY_FAILS(parse("a,b\n1,2\n3,4,5\n6,7\n"), "Line 3: It has more values");
        VERIFY_FAILS(parse("a,b\n1,\"open\n2,3\n"), "line 2 is never closed");
        VERIFY_FAILS(parse("a,b\n1,caf\xE9\n"), "Line 2 is not UTF-8");

        VERIFY_FAILS(parse(""), "is empty");
        VERIFY_FAILS(parse(QByteArray("c,").repeated(6000)), "more than 5,000 columns");
    }

    void whatCouldBeReadInTwoWaysIsNotGuessed()
    {
        VERIFY_CONTAINS(parse("a;days\nx;90\ny;1.825\n").columns[1].problem, "line 3: the mark in \"1.825\"");
        QCOMPARE(parse("a;days\n0.5;90\n1;1.825\n").columns[1].values[1], 1.825);
        VERIFY_CONTAINS(parse("a,b\n1,01.02.2024\n2,01.31.2024\n").columns[1].problem, "the day or the month");
        VERIFY_CONTAINS(parse("a,b\n1,24-01-31\n2,24-02-15\n").columns[1].problem, "the year first or last");
        VERIFY_CONTAINS(parse("a,b\n1,70 kg\n2,150 lb\n3,80 kg\n").columns[1].problem, "line 3: \"150 lb\"");
        VERIFY_CONTAINS(parse("a,b\n1,31-Jan-24\n").notes.join(u' '), "years of two digits");
        VERIFY_FAILS(parse("a,b\n1,\"tall\n2,short\n3,\"tall\"\n"), "line 2 is never closed");
    }

    void whatAFileShowsOfItselfIsUsed()
    {
        QCOMPARE(contentOf(parse("kg\n72,5\n80\n")), u"kg:number 72.5 80"_s);
        QCOMPARE(parse("seen (dd/mm/yyyy)\n01/02/2024\n").columns[0].textAt(0), u"2024-02-01"_s);
        QCOMPARE(parse("seen (mm/dd/yyyy)\n01/02/2024\n").columns[0].textAt(0), u"2024-01-02"_s);
        QCOMPARE(contentOf(parse("1,5\n3,4\n")), u"column_1:number 1 3 column_2:number 5 4"_s);
        QCOMPARE(contentOf(parse("P1,patch,12\nP2,gum,9\n")),
                 u"column_1:category P1 P2 column_2:category patch gum column_3:number 12 9"_s);
        QCOMPARE(contentOf(parse("date\n20240131\n")), u"date:date 2024-01-31"_s);
        QCOMPARE(contentOf(parse("town\nZ\uFFFDrich\n")), u"town:category Z\uFFFDrich"_s);
    }

    void noRowOfDataIsTakenForUnitsOrTotals()
    {
        for (const char* file :
             {"id,age\nA,unknown\nB,40\nC,50\n", "sex,age\nm,forty\nm,40\nf,50\n", "a,b\nNA,NA\n1,2\n3,4\n",
              "id,health,age\n1,good,30\n2,poor,40\n3,average,50\n", "health,age\naverage,30\npoor,40\naverage,50\n",
              "surname,born\nDay,1955-11-05\nLee,1960-01-01\nSum,1956-11-05\n"})
            QVERIFY2(parse(file).rows() == 3, file);
    }

    void shortNumbersAreReadExactly()
    {
        Random random(5);
        for (int trial = 0; trial < 20'000; ++trial) {
            const QByteArray text =
                QByteArray::number(random.normal() * std::pow(10, random.below(7)), 'f', random.below(8));
            QVERIFY2(parseShortNumber(text.toStdString(), '.').value == text.toDouble(), text.constData());
        }
        for (const char* text : {"", "-", ".", "1.2.3", "1,2", "--1", "1e3", "1234567890123456"})
            QVERIFY2(std::isnan(parseShortNumber(text, '.').value), text);
    }

    void aPlainLineIsSplitAsLibcsvWouldSplitIt()
    {
        const auto cellsOf = [](const QByteArray& line) {
            QStringList cells;
            errorOf([&] {
                const CellGrid grid = readCsvCells("sep=,\n" + line);
                for (int column = 1; column < grid.fields(0); ++column)
                    cells << toQt(grid.cell(0, column));
            });
            return cells;
        };
        Random random(7);
        for (int trial = 0; trial < 5'000; ++trial) {
            QByteArray line = ",";
            for (int length = random.below(9); length > 0; --length)
                line += "a,\" "[random.below(4)];
            // A letter outside ASCII sends the line to the library.
            QCOMPARE(cellsOf("e" + line), cellsOf("é" + line));
        }
    }

    void aLargeFileKeepsItsRowsAndLinesWhereverItIsCut()
    {
        // Nearly every line end of the second lies inside quotes.
        for (const QByteArray& note : {QByteArray(99, 'x'), '"' + QByteArray("x\n").repeated(49) + "x\""}) {
            constexpr int rows = 25'000;
            QByteArray file = "n,note\n";
            for (int row = 0; row < rows; ++row)
                file += QByteArray::number(row) + ',' + note + '\n';
            const Table table = parse(file);
            QVERIFY(std::ranges::equal(table.columns[0].values, indices(rows)) && table.columns[1].labels.size() == 1);
            QCOMPARE(table.lines.back(), file.count('\n') - note.count('\n'));
            VERIFY_FAILS(parse(file + "0,\"open\n"), u"line %1 is never closed"_s.arg(file.count('\n') + 1));
        }
    }

    void aTablePastTheLimitsIsRefused()
    {
        VERIFY_FAILS(parse("a,b\n1," + QByteArray(maxCellBytes + 1, 'x')), "more than 100,000 bytes");
        VERIFY_FAILS(parse(QByteArray("1\n").repeated(maxTableRows + 2)), "more than 5,000,000 rows");
        VERIFY_FAILS(parse(QByteArray("c,").repeated(5000) + QByteArray("\n1").repeated(50'001)), "250,000,000 cells");
        VERIFY_FAILS(parse(QByteArray("c,").repeated(5000) + QByteArray("\n1,2").repeated(49'000)), "end after a few");
    }

    void writtenTextStaysText()
    {
        QCOMPARE(csvLine({u"=1+1"_s, u"-2.5"_s, u"a,\"b\""_s, u"@x"_s}),
                 QByteArray("'=1+1,-2.5,\"a,\"\"b\"\"\",'@x\n"));
    }

    void whatIsWrittenIsReadBack()
    {
        Random random(3);
        const QString alphabet = u"ab,;\"\n\t|é한"_s;
        for (int trial = 0; trial < 200; ++trial) {
            QStringList cells(3, u"x"_s);
            for (QString& cell : cells) {
                for (int length = random.below(6); length > 0; --length)
                    cell += alphabet[random.below(sizeOf(alphabet))];
                cell += u'x';
            }
            const CellGrid grid = readCsvCells("a,b,c\n" + csvLine(cells));
            for (int c = 0; c < 3; ++c)
                QCOMPARE(toQt(grid.cell(1, c)), cells[c]);
        }
    }

    void theUsersOptionsSettleWhatAFileLeavesOpen()
    {
        const auto read = [](const QByteArray& bytes, const ReadOptions& options) {
            return contentOf(readTable(Scratch().write("a.csv", bytes), {}, options));
        };
        QCOMPARE(read("a\n01/02/2024\n", {.dateOrder = DateOrder::MonthFirst}), u"a:date 2024-01-02"_s);
        QCOMPARE(read("a\n01.02.2024\n", {.dateOrder = DateOrder::MonthFirst}), u"a:date 2024-01-02"_s);
        QCOMPARE(read("a\n24-01-31\n", {.dateOrder = DateOrder::YearFirst}), u"a:date 2024-01-31"_s);
        VERIFY_CONTAINS(read("a\n01/31/2024\n", {.dateOrder = DateOrder::DayFirst}), "no date in the chosen order");
        QCOMPARE(read("a;b\nx;1,234\n", {.decimalMark = ','}), u"a:category x b:number 1.234"_s);
        QCOMPARE(read("a;b\nx;1,234\n", {.decimalMark = '.'}), u"a:category x b:number 1234"_s);
        QCOMPARE(read("a\n\xB1\xE8\n", {.encoding = u"windows-949"_s}), u"a:category 김"_s);
        QCOMPARE(read("a,b\nc,d\n1,2\n", {.headerLine = 2}), u"c:number 1 d:number 2"_s);
        QCOMPARE(read("a,b\n1,2\n3,4,5\n", {.skipsBadRows = true}), u"a:number 1 b:number 2"_s);
        QCOMPARE(read("id,n\n99,99.0\n2,Not known\n3,7\n4,8\n5,9\n", {.missingCodes = {u"99"_s, u"not known"_s}}),
                 u"id:number 99 2 3 4 5 n:number   7 8 9"_s);
    }
};
NICO_SUITE(CsvTest)

} // namespace nico::test

#include "csv_test.moc"
