#include "core/clinic/commands/diary.h"
#include "app/cli/care/plan_output.h"
#include "app/cli/commands.h"
#include "app/cli/importing.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/records/plans/diary_entry.h"
#include "core/study/diaries/diary_import.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/plan_content.h"

namespace nico::cli {
namespace {

void runDiarySet(const Arguments& arguments, Console& console)
{
    if (arguments.has("--counts") + arguments.has("--recalled") + arguments.has("--clear") != 1)
        fail(ErrorKind::WrongCall, tr("Give one of --counts, --recalled and --clear."));
    const QDate first = parseDate(arguments.text("--from")),
                last = arguments.has("--to") ? parseDate(arguments.text("--to")) : first;
    auto entries =
        arguments.has("--counts")
            ? parseCounts(arguments.text("--counts"), first)
            : recalledDays(arguments.has("--clear") ? missingValue : parseCount(arguments.text("--recalled")), first,
                           last);
    for (DayCount& entry : entries)
        entry.recalled = arguments.has("--recalled");
    const auto [clinic, patient] = OpenPatient(arguments, console);
    saveDiary(*clinic, patient, entries);
}

void runDiaryImport(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    const PatientChart chart = open.chart();
    DiarySet set;
    const DiaryOwner owner{chart.record.patient.code, chart.record.patient.name, chart.clinic.isDemo};
    importerFor(arguments, console, open.clinic.get())(arguments.text("FILE"), diaryImport(set, owner));
    if (isDryRun(arguments))
        return;
    const CountSeries& days = set.diaries.front();
    saveDiary(*open.clinic, open.patient, days);
    console.note(tr("Days now in the diary as the file has them: %1, from %2 to %3.")
                     .arg(formatNumber(sizeOf(days)), formatDate(dateOf(days.front().day)),
                          formatDate(dateOf(days.back().day))));
}

void runDiaryShow(const Arguments& arguments, Console& console)
{
    const Tracking tracking = OpenPatient(arguments, console).chart().record.tracking;
    arguments.has("--json") ? console.printJson(toJson(tracking)["diary"]) : console.print(Blocks{diaryGrid(tracking)});
}

void runDiaryBlank(const Arguments& arguments, Console& console)
{
    const auto [clinic, patient] = OpenPatient(arguments, console);
    console.startGraphics();
    writePdf(blankWeek(viewBlankWeek(*clinic, patient)), arguments.text("--out"));
}

} // namespace

Commands diaryCommands()
{
    return {{"diary set",
             "Enter or clear days of a patient's diary",
             {clinicArgument,
              patientOption,
              {"--from", "The first day", Option::Kind::Required},
              {"--counts", "Cigarettes on each day from then on, as 12,10,,0; an empty place skips a day"},
              {"--recalled", "About so many a day, for the days with no count"},
              {"--clear", "Take the entries out", Option::Kind::Flag},
              {"--to", "The last day to recall or clear (default: the first)"}},
             runDiarySet},
            {"diary import", "Add a file's days to a patient's diary",
             withImportOptions({clinicArgument,
                                {"FILE", "A table with a row or a column for each day, or a row for each cigarette",
                                 Option::Kind::Required},
                                patientOption,
                                {"--from", "The date of day 1, if the file numbers its days"},
                                {"--column", "The column of counts"},
                                {"--rows", "add, if the rows of one day add up; otherwise one"},
                                {"--person", "What the file calls the patient, if it holds several people"}}),
             runDiaryImport},
            {"diary show", "Print a patient's diary", {clinicArgument, patientOption, jsonFlag}, runDiaryShow},
            {"diary blank",
             "Write a blank week for a patient to fill in",
             {clinicArgument, patientOption, {"--out", "The PDF to write", Option::Kind::Required}},
             runDiaryBlank}};
}

} // namespace nico::cli
