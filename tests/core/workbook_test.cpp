#include "core/table/read_table.h"
#include "core/table/table_writer.h"
#include "core/text/files.h"
#include "tests/support/suite.h"

#include <readstat.h>
#include <zip.h>

namespace nico::test {

class WorkbookTest : public QObject {
    Q_OBJECT

    static QString zipped(const Scratch& scratch, const char* name, const std::map<std::string, std::string>& parts)
    {
        zip_t* archive = zip_open(qPrintable(scratch.path(name)), ZIP_CREATE, nullptr);
        for (const auto& [part, xml] : parts)
            zip_file_add(archive, part.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
        zip_close(archive);
        return scratch.path(name);
    }

private slots:
    void anXlsxWithEveryKindOfCell()
    {
        const Scratch scratch;
        const QString path = zipped(
            scratch, "book.xlsx",
            {{"xl/workbook.xml",
              R"(<workbook xmlns:r="r"><sheets><sheet name="Notes" r:id="a"/><sheet name="Data" r:id="b"/></sheets></workbook>)"},
             {"xl/_rels/workbook.xml.rels",
              R"(<Relationships><Relationship Id="a" Target="n.xml"/><Relationship Id="b" Target="/xl/d.xml"/></Relationships>)"},
             {"xl/styles.xml",
              R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; days&quot;"/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
             {"xl/sharedStrings.xml",
              R"(<sst><si><r><t>se</t></r><r><rPr/><t>en</t></r><rPh><t>x</t></rPh></si></sst>)"},
             {"xl/n.xml", R"(<sheetData><row><c t="inlineStr"><is><t>Read me</t></is></c></row></sheetData>)"},
             {"xl/d.xml",
              R"(<sheetData><row r="3"><c r="B3" t="s"><v>0</v></c><c t="inlineStr"><is><t>dose</t></is></c><c t="str"><f>A1</f><v>ok</v></c></row>)"
              R"(<row r="4"><c r="B4" s="1"><v>45322</v></c><c s="2"><f>1+1</f><v>1.234</v></c><c t="b"><v>1</v></c></row>)"
              R"(<row r="5"><c r="C5" t="e"><v>#DIV/0!</v></c><c t="b"><v>0</v></c></row></sheetData>)"}});
        QCOMPARE(contentOf(readTable(path)), u"seen:date 2024-01-31  dose:number 1.234  ok:category true false"_s);
        QCOMPARE(readTable(path, {}, u"notes"_s).columns[0].name, u"Read me"_s);
        VERIFY_FAILS(readTable(path, {}, u"other"_s), "The sheets are: Notes, Data.");
        VERIFY_FAILS(readTable(scratch.write("cut.xlsx", readFile(path).left(300))), "damaged");
    }

    void anOdsWithRepeatedRowsAndCells()
    {
        const Scratch scratch;
        const QString path = zipped(
            scratch, "book.ods",
            {{"content.xml",
              R"(<body><table name="S"><table-row><table-cell><p>a<s/>b</p></table-cell><table-cell><annotation><p>note</p></annotation><p>c</p></table-cell>)"
              R"(<table-cell><p>d</p></table-cell><table-cell number-columns-repeated="16000"/></table-row>)"
              R"(<table-row number-rows-repeated="2"><table-cell value-type="float" value="2.5" number-columns-repeated="2"><p>2,50 €</p></table-cell>)"
              R"(<table-cell value-type="date" date-value="2024-01-31"><p>31/01</p></table-cell></table-row>)"
              R"(<table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16000"/></table-row></table></body>)"}});
        QCOMPARE(contentOf(readTable(path)), u"a b:number 2.5 2.5 c:number 2.5 2.5 d:date 2024-01-31 2024-01-31"_s);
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
        QByteArray bytes;
        readstat_writer_t* writer = readstat_writer_init();
        readstat_set_data_writer(writer, [](const void* data, size_t size, void* out) -> ssize_t {
            static_cast<QByteArray*>(out)->append(static_cast<const char*>(data), size);
            return size;
        });
        readstat_label_set_t* labels = readstat_add_label_set(writer, READSTAT_TYPE_DOUBLE, "answers");
        readstat_label_double_value(labels, 1, "Yes");
        readstat_label_double_value(labels, 2, "No");
        readstat_variable_t* smokes = readstat_add_variable(writer, "smokes", READSTAT_TYPE_DOUBLE, 8);
        readstat_variable_set_label_set(smokes, labels);
        readstat_variable_add_missing_double_value(smokes, 9);
        readstat_variable_t* seen = readstat_add_variable(writer, "seen", READSTAT_TYPE_DOUBLE, 8);
        readstat_variable_set_format(seen, "DATE11");
        readstat_begin_writing_sav(writer, &bytes, 3);
        for (const double answer : {2, 9, 1}) {
            readstat_begin_row(writer);
            readstat_insert_double_value(writer, smokes, answer);
            readstat_insert_double_value(writer, seen, 13'926'038'400);
            readstat_end_row(writer);
        }
        readstat_end_writing(writer);
        readstat_writer_free(writer);
        const Scratch scratch;
        QCOMPARE(contentOf(readTable(scratch.write("a.SAV", bytes))),
                 u"smokes:category No  Yes seen:date 2024-01-31 2024-01-31 2024-01-31"_s);
        VERIFY_FAILS(readTable(scratch.write("b.dta", bytes)), "b.dta: It cannot be read as a .dta file");
    }
};
NICO_SUITE(WorkbookTest)

} // namespace nico::test

#include "workbook_test.moc"
