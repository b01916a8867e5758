#include "core/base/random.h"
#include "core/table/column_typing.h"
#include "core/table/csv.h"
#include "tests/support/suite.h"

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
        QTest::newRow("title") << "Clinic export\nRows,3\n\n" + head + body;
        QTest::newRow("units and totals") << head + ",(kg),date\n" + body + "Total,1241.5,\n,,\n";
        QTest::newRow("dashes for units") << head + ",-,-\n" + body;
        QTest::newRow("two-row header") << "Person,Visit,\n" + head + body;
        QTest::newRow("separator line") << "sep=|\n" + QByteArray(head + body).replace(',', '|');
        QTest::newRow("European") << QByteArray(
            "sex;kg;seen\nmale;1.234,5;31.01.2024\nmale;n/a;01.02.2024\nfemale;7;02.03.2024");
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
        VERIFY_FAILS(parse("a,b\n1,2\n3,4,5\n6,7\n"), "Line 3 has more values");
        VERIFY_FAILS(parse("a,b\n1,\"open\n2,3\n"), "line 2 is never closed");
        VERIFY_FAILS(parse("a,b\n1,caf\xE9\n"), "Line 2 is not UTF-8");
        VERIFY_FAILS(parse("1,2\n3,4\n"), "where the column names should be");
        VERIFY_FAILS(parse(""), "is empty");
        VERIFY_FAILS(parse(QByteArray("c,").repeated(6000)), "more than 5,000 columns");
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
};
NICO_SUITE(CsvTest)

} // namespace nico::test

#include "csv_test.moc"
