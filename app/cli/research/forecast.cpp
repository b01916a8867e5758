#include "app/cli/commands.h"
#include "app/cli/importing.h"
#include "app/cli/research/study_options.h"
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/folder.h"
#include "core/clinic/views/study_data.h"
#include "core/study/diaries/diary_import.h"
#include "core/study/diaries/forecast_output.h"
#include "ui/document/pdf.h"
#include "ui/reports/research/backtest_content.h"

namespace nico::cli {
namespace {

constexpr int longestForecast = 366;

DiarySet openDiaries(const Arguments& arguments, Console& console)
{
    const QString path = arguments.text("DIARY");
    DiarySet set;
    if (path == exampleData)
        set = exampleDiaries();
    else if (holdsClinic(path))
        set = viewDiaries(*console.openClinic(path));
    else
        importerFor(arguments, console)(path, diaryImport(set));
    if (set.simulated)
        console.note(simulatedNotice());
    return set;
}

void runForecast(const Arguments& arguments, Console& console)
{
    const auto days = arguments.integer("--days", 1, longestForecast),
               holdout = arguments.integer("--holdout", 1, longestForecast);
    std::vector<ForecastMethod> methods;
    for (const QString& name : arguments.list("--method"))
        methods.push_back(parseName<ForecastMethod>(name));
    if (days.has_value() == holdout.has_value())
        fail(ErrorKind::WrongCall, tr("Give either --days, to forecast, or --holdout, to backtest."));
    if (days && (methods.size() > 1 || arguments.has("--train") || arguments.has("--origins")))
        fail(ErrorKind::WrongCall, tr("Several methods, --train and --origins go with --holdout."));
    if (arguments.has("--person") ? !arguments.has("--pdf") : days && arguments.has("--pdf"))
        fail(ErrorKind::WrongCall, tr("One person's forecast is drawn with both --person and --pdf."));
    BacktestPlan plan{holdout.value_or(0), arguments.integer("--train", minTrainingEntries, longestDiaryDays),
                      arguments.integer("--origins", 1, 200).value_or(1)};
    if (!methods.empty())
        plan.methods = methods;
    if (days)
        plan.methods.resize(1);

    const DiarySet set = openDiaries(arguments, console);
    if (isDryRun(arguments))
        return;
    const auto scores = holdout ? backtest(set.diaries, plan, console.progress()) : std::vector<MethodScore>();
    const QByteArray result =
        days ? forecastCsv(set, plan.methods.front(), *days, console.progress()) : toBytes(toJson(scores));
    arguments.has("--out") ? writeFile(arguments.text("--out"), result) : console.print(result);
    if (arguments.has("--pdf")) {
        console.startGraphics();
        Document report =
            days ? Document{.title = tr("Diary forecasts"), .subject = set.name, .simulated = set.simulated}
                 : backtestReport(set, plan, scores);
        if (arguments.has("--person"))
            report.blocks << personForecastBlocks(set, arguments.text("--person"), plan, days.value_or(0));
        writePdf(report, arguments.text("--pdf"));
    }
}

} // namespace

Commands forecastCommands()
{
    return {
        {"forecast", "Forecast diaries, or backtest the methods on them",
         withImportOptions(
             {{"DIARY", "A table of diaries, a clinic's folder or \"example\"", Option::Kind::Required},
              {"--days", "Write a CSV for so many days after each person's last entry"},
              {"--holdout", "Print JSON scores for each person's last so many days"},
              {"--method",
               "default, published-gp, training-mean or last-week (a backtest takes a list, by default all)"},
              {"--train", "Backtest on the days after each person's first so many; paper C is --train 56 --holdout 28"},
              {"--origins", "Backtest at so many origins, a week apart (default 1)"},
              {"--column", "The column of counts (default cigarettes)"},
              {"--rows", "add, if the rows of one day add up; otherwise one"},
              {"--out", "The file to write (default: standard output)"},
              {"--pdf", "Also write a report"},
              {"--person", "Draw this person's counts, forecast and band in it"},
              {"--json", "A backtest always prints JSON", Option::Kind::Flag}}),
         runForecast}};
}

} // namespace nico::cli
