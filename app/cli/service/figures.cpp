#include "core/clinic/views/figures.h"
#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "ui/document/pdf.h"
#include "ui/reports/service/service_content.h"

namespace nico::cli {
namespace {

void runFigures(const Arguments& arguments, Console& console)
{
    const QDate last = arguments.date("--to", today()), first = arguments.date("--from", last.addYears(-1).addDays(1));
    const int followUp =
        arguments.has("--weeks") ? arguments.choice("--weeks", {u"4"_s, u"12"_s, u"26"_s, u"52"_s}) : 0;
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const auto figures = viewFigures(*clinic, first, last, console.progress());
    arguments.has("--json") ? console.printJson(figures.toJson()) : console.print(serviceBlocks(figures, followUp));
    if (arguments.has("--xlsx"))
        writeServiceWorkbook(viewFiguresLetterhead(*clinic), figures, arguments.text("--xlsx"));
    if (arguments.has("--pdf")) {
        console.startGraphics();
        writePdf(serviceReport(viewFiguresLetterhead(*clinic), figures, followUp), arguments.text("--pdf"));
    }
}

} // namespace

Commands figuresCommands()
{
    return {{"figures",
             "Count quit dates set and their outcomes",
             {clinicArgument,
              {"--from", "The first quit date (default: a year before the last)"},
              {"--to", "The last quit date (default today)"},
              {"--weeks", "The follow-up that the table and the PDF split by group: 4 (the default), 12, 26 or 52"},
              {"--pdf", "Write the report"},
              {"--xlsx", "Write every figure as a workbook"},
              jsonFlag},
             runFigures}};
}

} // namespace nico::cli
