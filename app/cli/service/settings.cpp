#include "app/cli/commands.h"
#include "core/base/text/json_text.h"
#include "core/store/vault/backups.h"
#include "ui/reports/letterhead.h"

namespace nico::cli {
namespace {

void changeSettings(Clinic& clinic, const Arguments& arguments)
{
    const OutcomeRules before = clinic.rules();
    OutcomeRules rules = before;
    for (const auto& [name, member] : {std::pair("--co-cut-off", &OutcomeRules::coCutOff),
                                       {"--co-cut-off-pregnancy", &OutcomeRules::coCutOffInPregnancy},
                                       {"--co-alert", &OutcomeRules::coAlert},
                                       {"--days-late", &OutcomeRules::daysLate}})
        rules.*member = arguments.whole(name, 0, 1000).value_or(rules.*member);
    rules.monitor = arguments.has("--co-monitor") ? arguments.text("--co-monitor") : rules.monitor;
    if (rules != before)
        clinic.setRules(rules);
    if (arguments.has("--name"))
        clinic.setName(arguments.text("--name"));
    if (arguments.has("--backup-folder"))
        setDailyBackupFolder(clinic, arguments.text("--backup-folder"));
    if (const auto paper = arguments.named<Paper>("--paper"))
        setPaper(clinic, *paper);
    if (arguments.has("--logo"))
        setLogo(clinic, arguments.text("--logo"));
}

void runSettings(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    clinic->transact([&] { changeSettings(*clinic, arguments); });
    const OutcomeRules rules = clinic->rules();
    const Json json{{"name", clinic->name()},
                    {"co_cut_off", rules.coCutOff},
                    {"co_cut_off_pregnancy", rules.coCutOffInPregnancy},
                    {"co_alert", rules.coAlert},
                    {"co_monitor", rules.monitor},
                    {"days_late", rules.daysLate},
                    {"backup_folder", dailyBackupFolder(*clinic)},
                    {"paper", nameOf(paperOf(*clinic))}};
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
