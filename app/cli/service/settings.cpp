#include "core/clinic/commands/settings.h"
#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/letterhead.h"

namespace nico::cli {
namespace {

ClinicSettings withOptions(ClinicSettings settings, const Arguments& arguments)
{
    OutcomeRules& rules = settings.rules;
    for (const auto& [name, number] : {std::pair("--co-cut-off", &rules.coCutOff),
                                       {"--co-cut-off-pregnancy", &rules.coCutOffInPregnancy},
                                       {"--co-alert", &rules.coAlert},
                                       {"--days-late", &rules.daysLate}})
        *number = arguments.integer(name, 0, 1000).value_or(*number);
    for (const auto& [name, text] : {std::pair("--name", &settings.name),
                                     {"--co-monitor", &rules.monitor},
                                     {"--backup-folder", &settings.backupFolder}})
        if (arguments.has(name))
            *text = arguments.text(name);
    if (arguments.has("--paper"))
        settings.paper = arguments.named<Paper>("--paper");
    if (arguments.has("--logo"))
        settings.logo = readLogo(arguments.text("--logo"));
    return settings;
}

void runSettings(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    if (const ClinicSettings seen = viewClinic(*clinic).settings(); withOptions(seen, arguments) != seen)
        changeSettings(*clinic, seen, withOptions(seen, arguments));

    const ClinicInfo info = viewClinic(*clinic);
    const OutcomeRules& rules = info.rules;
    const Json json{{"name", info.name},
                    {"co_cut_off", rules.coCutOff},
                    {"co_cut_off_pregnancy", rules.coCutOffInPregnancy},
                    {"co_alert", rules.coAlert},
                    {"co_monitor", rules.monitor},
                    {"days_late", rules.daysLate},
                    {"backup_folder", info.dailyBackupFolder},
                    {"paper", nameOf(info.paper.value_or(usualPaper()))}};
    Facts facts;
    for (const auto& [name, value] : json.items())
        facts.entries.emplace_back(toQt(name).replace(u'_', u'-'),
                                   value.is_string() ? value.get<QString>() : toQt(value.dump()));
    arguments.has("--json") ? console.printJson(json) : console.print({facts});
}

} // namespace

Commands settingsCommands()
{
    return {{"settings",
             "Show or change the clinic's settings",
             {clinicArgument,
              {"--name", "The clinic's name"},
              {"--co-cut-off", "A quit is verified below so many ppm"},
              {"--co-cut-off-pregnancy", "The same in pregnancy"},
              {"--co-alert", "From so many ppm a visit raises an alert"},
              {"--co-monitor", "The monitor's model"},
              {"--days-late", "How late the 12-, 26- and 52-week follow-ups may be"},
              {"--backup-folder", "Where the daily backups go"},
              {"--paper", "a4 or letter"},
              {"--logo", "A picture for the reports; empty for none"},
              jsonFlag},
             runSettings}};
}

} // namespace nico::cli
