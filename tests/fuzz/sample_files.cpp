#include "tests/fuzz/sample_files.h"

#include "tests/fuzz/target.h"

#include <readstat.h>
#include <zip.h>

namespace nico::fuzz {

QString writeZip(const QString& path, const ZipParts& parts)
{
    zip_t* archive = zip_open(qPrintable(path), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [part, xml] : parts)
        zip_file_add(archive, part.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    require(zip_close(archive) == 0, "a zip file can be written");
    return path;
}

ZipParts sampleXlsx()
{
    return {
        {"xl/workbook.xml",
         R"(<workbook xmlns:r="r"><sheets><sheet name="Notes" r:id="a"/><sheet name="Data" r:id="b"/></sheets></workbook>)"},
        {"xl/_rels/workbook.xml.rels",
         R"(<Relationships><Relationship Id="a" Target="n.xml"/><Relationship Id="b" Target="/xl/d.xml"/></Relationships>)"},
        {"xl/styles.xml",
         R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; days&quot;"/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
        {"xl/sharedStrings.xml", R"(<sst><si><r><t>se</t></r><r><rPr/><t>en</t></r><rPh><t>x</t></rPh></si></sst>)"},
        {"xl/n.xml", R"(<sheetData><row><c t="inlineStr"><is><t>Read me</t></is></c></row></sheetData>)"},
        {"xl/d.xml",
         R"(<sheetData><row r="3"><c r="B3" t="s"><v>0</v></c><c t="inlineStr"><is><t>dose</t></is></c><c t="str"><f>A1</f><v>ok</v></c></row>)"
         R"(<row r="4"><c r="B4" s="1"><v>45322</v></c><c s="2"><f>1+1</f><v>1.234</v></c><c t="b"><v>1</v></c></row>)"
         R"(<row r="5"><c r="C5" t="e"><v>#DIV/0!</v></c><c t="b"><v>0</v></c></row></sheetData>)"}};
}

ZipParts sampleOds()
{
    return {
        {"content.xml",
         R"(<body><table name="S"><table-row><table-cell><p>a<s/>b</p></table-cell><table-cell><annotation><p>note</p></annotation><p>c</p></table-cell>)"
         R"(<table-cell><p>d</p></table-cell><table-cell number-columns-repeated="16000"/></table-row>)"
         R"(<table-row number-rows-repeated="2"><table-cell value-type="float" value="2.5" number-columns-repeated="2"><p>2,50 €</p></table-cell>)"
         R"(<table-cell value-type="date" date-value="2024-01-31"><p>31/01</p></table-cell></table-row>)"
         R"(<table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16000"/></table-row></table></body>)"}};
}

QByteArray sampleStatisticsFile(const QString& ending, const char* format, double number, const char* text)
{
    static const std::map<QString, decltype(&readstat_begin_writing_sav)> beginnings{
        {u"sav"_s, readstat_begin_writing_sav},           {u"zsav"_s, readstat_begin_writing_sav},
        {u"por"_s, readstat_begin_writing_por},           {u"dta"_s, readstat_begin_writing_dta},
        {u"sas7bdat"_s, readstat_begin_writing_sas7bdat}, {u"xpt"_s, readstat_begin_writing_xport}};
    const bool isStata = ending == u"dta";
    const std::unique_ptr<readstat_writer_t, decltype(&readstat_writer_free)> owner(readstat_writer_init(),
                                                                                    readstat_writer_free);
    readstat_writer_t* writer = owner.get();
    readstat_set_data_writer(writer, [](const void* data, size_t size, void* out) -> ssize_t {
        static_cast<QByteArray*>(out)->append(static_cast<const char*>(data), size);
        return size;
    });
    if (ending == u"zsav")
        readstat_writer_set_compression(writer, READSTAT_COMPRESS_BINARY);
    readstat_label_set_t* labels =
        readstat_add_label_set(writer, isStata ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE, "answers");
    for (const auto& [code, label] : {std::pair(1, "Yes"), {2, "No"}})
        isStata ? readstat_label_int32_value(labels, code, label) : readstat_label_double_value(labels, code, label);
    readstat_variable_t *smokes = readstat_add_variable(writer, "SMOKES", READSTAT_TYPE_DOUBLE, 8),
                        *seen = readstat_add_variable(writer, "SEEN",
                                                      isStata ? READSTAT_TYPE_FLOAT : READSTAT_TYPE_DOUBLE, 8),
                        *site = readstat_add_variable(writer, "SITE", READSTAT_TYPE_STRING, 8);
    readstat_variable_set_label_set(smokes, labels);
    readstat_variable_add_missing_double_value(smokes, 9);
    readstat_variable_set_format(seen, format);

    QByteArray bytes;
    const auto check = [](readstat_error_t status) { require(status == READSTAT_OK, "ReadStat writes the sample"); };
    check(beginnings.at(ending)(writer, &bytes, 3));
    for (const double answer : {2, 9, 1}) {
        check(readstat_begin_row(writer));
        check(readstat_insert_double_value(writer, smokes, answer));
        check(isStata ? readstat_insert_float_value(writer, seen, number)
                      : readstat_insert_double_value(writer, seen, number));
        check(readstat_insert_string_value(writer, site, text));
        check(readstat_end_row(writer));
    }
    check(readstat_end_writing(writer));
    return bytes;
}

} // namespace nico::fuzz
