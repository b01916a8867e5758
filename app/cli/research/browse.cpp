#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/study_data.h"
#include "ui/reports/research/browser_content.h"

namespace nico::cli {
namespace {

void runBrowse(const Arguments& arguments, Console& console)
{
    const auto date = [&](const char* name) { return arguments.has(name) ? parseDate(arguments.text(name)) : QDate(); };
    const SessionFilter filter{arguments.has("--level") ? std::optional(parseName<Level>(arguments.text("--level")))
                                                        : std::nullopt,
                               date("--from"),
                               date("--to"),
                               arguments.text("--device"),
                               arguments.integer("--min-signal", 0, 100).value_or(0) / 100.0,
                               arguments.integer("--max-minutes", 0, maxMinutesSinceCigarette)};
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const auto catalogue = viewCatalogue(*clinic, console.progress());
    const Entries passed = filter.apply(catalogue);
    const auto json = [&] {
        Json list = Json::array();
        for (const CatalogueEntry* entry : passed)
            list.push_back({{"session", entry->session.id},
                            {"patient", entry->patientCode},
                            {"started", entry->session.started.toString(Qt::ISODate)},
                            {"level", entry->level ? Json(nameOf(*entry->level)) : Json()},
                            {"device", entry->session.device},
                            {"valid_share", entry->validShare},
                            {"minutes_since_cigarette", entry->session.minutesSinceCigarette},
                            {"exclusion", orNullText(entry->session.exclusion)}});
        return list;
    };
    // Like the window's list, this one is for whoever has logged in. Files go further, and are de-identified.
    arguments.has("--json") ? console.printJson(json())
                            : console.print(derivedByLevel(passed) + Blocks{catalogueGrid(passed)});
    writeRequestedFiles(arguments, console, [&](bool) {
        return browserReport(viewCatalogueExtras(*clinic, sessionsOf(passed)), passed, passed);
    });
}

} // namespace

Commands browseCommands()
{
    return {{"browse", "List and overlay the sessions of consenting patients",
             Options{clinicArgument,
                     {"--level", "non-smoker, light, moderate or heavy"},
                     {"--from", "The first date"},
                     {"--to", "The last date"},
                     {"--device", "A driver, or mightysat-export"},
                     {"--min-signal", "The least share of valid samples, in percent"},
                     {"--max-minutes", "The most minutes since the last cigarette"}} +
                 outputOptions(),
             runBrowse}};
}

} // namespace nico::cli
