#include "core/base/system/files.h"
#include "core/table/readers/read_table.h"
#include "core/table/writers/table_writer.h"
#include "tests/fuzz/sample_files.h"
#include "tests/support/suite.h"

namespace nico::test {

class WorkbookTest : public QObject {
    Q_OBJECT

    static Table readZipped(const fuzz::ZipParts& parts)
    {
        const Scratch scratch;
        return readTable(fuzz::writeZip(scratch.path("book.xlsx"), parts));
    }

    static Table readStatistics(const char* ending, const char* format, double number, const char* text = "north")
    {
        const Scratch scratch;
        return readTable(scratch.write(QByteArray("a.").append(ending).constData(),
                                       fuzz::sampleStatisticsFile(toQt(ending), format, number, text)));
    }

private slots:
    void anXlsxWithEveryKindOfCell()
    {
        const Scratch scratch;
        const QString path = fuzz::writeZip(scratch.path("book.xlsx"), fuzz::sampleXlsx());
        QCOMPARE(contentOf(readTable(path)), u"seen:date 2024-01-31  dose:number 1.234  ok:category true false"_s);
        QCOMPARE(readTable(path, {}, {u"notes"_s}).columns[0].name, u"Read me"_s);
        VERIFY_FAILS(readTable(path, {}, {u"other"_s}), "The sheets are: Notes, Data.");
        VERIFY_FAILS(readTable(scratch.write("cut.xlsx", readFile(path).left(300))), "damaged");
    }

    void anOdsWithRepeatedRowsAndCells()
    {
        QCOMPARE(contentOf(readZipped(fuzz::sampleOds())),
                 u"a b:number 2.5 2.5 c:number 2.5 2.5 d:date 2024-01-31 2024-01-31"_s);
    }

    void aWrittenXlsxKeepsTextAsText()
    {
        const Scratch scratch;
        writeXlsx(scratch.path("out.xlsx"),
                  {{u"a/b?"_s, {{u"name"_s, u"n"_s}, {u"=1+1"_s, u"-2.5"_s}, {u"x"_s, u"7"_s}}}});
        QCOMPARE(contentOf(readTable(scratch.path("out.xlsx"))), u"name:category =1+1 x n:number -2.5 7"_s);
        QCOMPARE(QDir(scratch.folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{u"out.xlsx"_s});
    }

    void spssLabelsMissingCodesAndDatesAreHonoured()
    {
        QCOMPARE(
            contentOf(readStatistics("sav", "DATE11", 13'926'038'400)),
            u"SMOKES:category No  Yes SEEN:date 2024-01-31 2024-01-31 2024-01-31 SITE:category north north north"_s);
        const Scratch scratch;
        const QByteArray bytes = fuzz::sampleStatisticsFile(u"sav"_s, "F8.2", 1);
        QCOMPARE(readTable(scratch.write("a.SAV", bytes)).rows(), 3);
        VERIFY_FAILS(readTable(scratch.write("b.dta", bytes)), "b.dta: It cannot be read as a .dta file");
    }

    void statisticsFilesGiveTheValuesThatTheirProgramsShow()
    {
        const auto shown = [](const char* ending, const char* format, double number) {
            return readStatistics(ending, format, number).columns[1].textAt(0);
        };
        constexpr double daysSince1960 = 23'406;
        QCOMPARE(shown("dta", "%9.0g", 72.3), u"72.3"_s);
        QCOMPARE(shown("dta", "%td", daysSince1960), u"2024-01-31"_s);
        for (const char* format : {"DATE9", "date9", "WEEKDATE", "MONYY7"})
            QCOMPARE(shown("xpt", format, daysSince1960), u"2024-01-31"_s);
        for (const char* format : {"DATETIME", "DATEAMPM", "DTDATE9"})
            QCOMPARE(shown("xpt", format, daysSince1960 * 86400 + 60), u"2024-01-31 00:01:00"_s);
        QCOMPARE(shown("sav", "DATE11", 1e30), u"1e+30"_s);
        QCOMPARE(readStatistics("sav", "F8.2", INFINITY).columns[1].missingCount(), 3);
        VERIFY_CONTAINS(readStatistics("xpt", "BEST", 1, "Z\xFCrich").columns[2].problem, "is not UTF-8");
    }

    void aSmallWorkbookThatStandsForAHugeTableIsRefused()
    {
        VERIFY_FAILS(
            readZipped(
                {{"content.xml",
                  R"(<table><table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="4000"><p>x</p></table-cell></table-row></table>)"}}),
            "over the limit of 500 MB");
    }

    void aChangedByteInAWorkbookIsNoticed()
    {
        const Scratch scratch;
        QByteArray bytes = readFile(fuzz::writeZip(scratch.path("book.ods"), fuzz::sampleOds()));
        // The part's checksum stands in its own header and again in the directory.
        bytes.replace(bytes.mid(14, 4), "1234");
        VERIFY_FAILS(readTable(scratch.write("book.ods", bytes)), "The workbook is damaged.");
    }

    void anErrorInAnOdsIsNoZeroAndItsHiddenSheetIsNotPicked()
    {
        const std::string rows =
            R"(<table-row><table-cell><p>id</p></table-cell><table-cell><p>n</p></table-cell></table-row>)"
            R"(<table-row><table-cell value-type="float" value="7"><p>007</p></table-cell><table-cell formula="=1/0" value-type="float" value="0"><p>#DIV/0!</p></table-cell></table-row>)"
            R"(<table-row><table-cell value-type="float" value="8"><p>008</p></table-cell><table-cell value-type="float" value="0" c:value-type="error"><p>Fehler:502</p></table-cell></table-row>)"
            R"(<table-row><table-cell value-type="float" value="9"><p>009</p></table-cell><table-cell formula="=0" value-type="float" value="0"><p>-</p></table-cell></table-row>)";
        const Table table = readZipped(
            {{"content.xml", R"(<body xmlns:c="c"><style name="h"><table-properties display="false"/></style>)"
                             R"(<table name="Old" style-name="h">)" +
                                 rows + rows + R"(</table><table name="New">)" + rows + "</table></body>"}});
        QCOMPARE(table.sheet + u' ' + table.columns[0].idAt(0), u"New 007"_s);
        QCOMPARE(contentOf(table), u"id:number 7 8 9 n:number   0"_s);
    }

    void anXlsxShowsWhatItsFormatsShowWhereverItsPartsLie()
    {
        const std::string rows =
            R"(<row><c t="str"><v>id</v></c><c t="str"><v>phone</v></c><c t="str"><v>seen</v></c></row>)"
            R"(<row><c s="1"><v>42</v></c><c s="2"><v>7700900123</v></c><c s="3"><v>45322</v></c></row>)";
        const Table table = readZipped(
            {{"_rels/.rels",
              R"(<Relationships><Relationship Type="x/officeDocument" Target="book.xml"/></Relationships>)"},
             {"book.xml",
              R"(<workbook><sheet name="Old" state="veryHidden" id="a"/><sheet name="New" id="b"/></workbook>)"},
             {"_rels/book.xml.rels",
              R"(<Relationships><Relationship Id="a" Target="a.xml"/><Relationship Id="b" Target="/b.xml"/>)"
              R"(<Relationship Id="c" Type="x/styles" Target="looks.xml"/></Relationships>)"},
             {"looks.xml",
              R"(<styleSheet><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="00000\ 000000"/>)"
              R"(<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="35"/></cellXfs></styleSheet>)"},
             {"a.xml", "<sheetData>" + rows + rows + "</sheetData>"},
             {"b.xml", "<sheetData>" + rows + "</sheetData>"}});
        QCOMPARE(table.sheet + u' ' + table.columns[0].idAt(0), u"New 00042"_s);
        QCOMPARE(contentOf(table), u"id:number 42 phone:category 07700 900123 seen:date 2024-01-31"_s);
    }
};
NICO_SUITE(WorkbookTest)

} // namespace nico::test

#include "workbook_test.moc"
