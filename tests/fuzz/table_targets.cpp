// Tables in each format, and what is read from a table.
#include "core/base/system/files.h"
#include "core/clinic/exchange/lists/patient_import.h"
#include "core/records/simulated/example_cohorts.h"
#include "core/study/diaries/diary_import.h"
#include "core/table/import/import_file.h"
#include "core/table/readers/read_table.h"
#include "core/table/writers/table_writer.h"
#include "tests/fuzz/sample_files.h"
#include "tests/fuzz/target.h"

namespace nico::fuzz {
namespace {

void readWholeTable(const QString& path)
{
    const Table table = readTable(path);
    for (const Column& column : table.columns) {
        require(sizeOf(column.values) == table.rows(), "a column has a value for each row");
        for (int row = 0; row < std::min(table.rows(), 100); ++row)
            require(std::isnan(column.values[row]) == column.textAt(row).isEmpty(), "a value can be shown");
    }
}

Target tableTarget(const QString& name, const QString& ending, const std::function<QByteArrayList()>& seeds)
{
    return {name, seeds, [=](const QByteArray& bytes) { readWholeTable(fileHolding(u"table."_s + ending, bytes)); }};
}

QByteArrayList csvSeeds()
{
    return {
        exampleCsv(presetNamed(u"quit"_s)).split('\n').first(6).join('\n'),
        "Clinic export\r\n\r\nsex;kg;seen\r\n;(kg);\r\nmale;1.234,5;31.01.2024\r\n\"Male.\";n/a;1 Feb 2024\r\nTotal;7;",
        "\xEF\xBB\xBFsep=|\nid|pulse|visit date|note\n007|64 bpm|45322|\"caf\xC3\xA9\n\"\"x\"\"\"\n8|70 bpm|45323|\n",
        QByteArray("\xFF\xFE"
                   "a\0\t\0b\0\n\0"
                   "1\0\t\0"
                   "2\0",
                   16)};
}

/// The input is the parts' XML with form feeds between, since hardly any change to a zip file passes its checksums.
Target workbookTarget(const QString& ending, const ZipParts& sample)
{
    const auto seeds = [=] {
        QByteArrayList parts;
        for (const auto& [name, xml] : sample)
            parts << QByteArray::fromStdString(xml);
        return QByteArrayList{parts.join('\f')};
    };
    return {ending, seeds, [=](const QByteArray& bytes) {
                ZipParts parts = sample;
                const QByteArrayList pieces = bytes.split('\f');
                for (int next = 0; auto& [name, xml] : parts)
                    xml = pieces.value(next++).toStdString();
                readWholeTable(writeZip(scratchPath(u"table."_s + ending), parts));
            }};
}

QByteArrayList zipSeeds()
{
    const QString path = scratchPath(u"written.xlsx"_s);
    writeXlsx(path, {{u"Sheet"_s, {{u"name"_s, u"n"_s}, {u"x"_s, u"-2.5"_s}}}});
    return {readFile(path), readFile(writeZip(path, sampleOds()))};
}

QByteArrayList diarySeeds()
{
    return {"person_id,day,cigarettes\n1,1,12\n1,2,\n1,4,9.5\n2,1,20\n",
            "Date;Cigs\n30.01.2024;12\n31.01.2024;0\n01.02.2024 21:30;7\n"};
}

void readDiaries(const QByteArray& bytes)
{
    DiarySet set;
    importPlainly(fileHolding(u"diary.csv"_s, bytes), diaryImport(set));
    for (const CountSeries& diary : set.diaries) {
        require(std::ranges::adjacent_find(diary, std::greater_equal(), &DayCount::day) == diary.end(),
                "a diary's days ascend");
        for (const DayCount& entry : diary)
            require(entry.count >= 0 && entry.count <= maxPerDay, "a count is a possible one");
    }
}

QByteArrayList patientSeeds()
{
    return {"ID;Surname;First name;DOB;Gender;Mobile;Consent;Smoker\n007;Na;Ji-woo;25/03/1980;F;+44 7700;Yes;former\n"
            ";Doe;Sam;04/05/1975;male;;;yes\n",
            "name,born,pregnant,medicines\n\"Doe, Jo\",29305,no,none\n",
            "Name,DOB,Quit date,Aids,4 week outcome,4 week CO,FTND,Died\nAl Ng,25/03/1980,31/01/2024,Patch + "
            "gum,Quit,3,7,no\n"};
}

void readPatients(const QByteArray& bytes)
{
    PatientList list;
    ImportFile(fileHolding(u"patients.csv"_s, bytes), patientListImport(list, {})).read({});
    for (const PatientList::Row& row : list.rows)
        require(!row.patient.name.isEmpty() && row.patient.born.isValid(), "a patient has a name and a birth date");
}

} // namespace

Targets tableTargets()
{
    Targets targets{tableTarget(u"csv"_s, u"csv"_s, csvSeeds), tableTarget(u"zip"_s, u"xlsx"_s, zipSeeds),
                    workbookTarget(u"xlsx"_s, sampleXlsx()),   workbookTarget(u"ods"_s, sampleOds()),
                    {u"diary"_s, diarySeeds, readDiaries},     {u"patients"_s, patientSeeds, readPatients}};
    for (const QString& ending : {u"sav"_s, u"zsav"_s, u"por"_s, u"dta"_s, u"sas7bdat"_s, u"xpt"_s})
        targets.push_back(tableTarget(ending, ending, [=] {
            return QByteArrayList{sampleStatisticsFile(ending, ending == u"dta" ? "%td" : "DATE11", 23'406)};
        }));
    return targets;
}

} // namespace nico::fuzz
