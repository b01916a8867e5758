#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/language.h"
#include "core/clinic/folder.h"
#include "core/clinic/views/patient_list.h"

#include <CLI/CLI.hpp>

namespace nico::cli {
namespace {

Commands allCommands()
{
    Commands all;
    for (const auto family : commandFamilies)
        std::ranges::move(family(), std::back_inserter(all));
    return all;
}

CLI::App* declare(CLI::App& program, const Command& command)
{
    const QStringList words = toQt(command.name).split(u' ');
    CLI::App* parent = &program;
    if (words.size() > 1) {
        const auto known =
            program.get_subcommands([&](const CLI::App* other) { return other->get_name() == words[0].toStdString(); });
        parent = known.empty()
                     ? program.add_subcommand(words[0].toStdString(), "Has the commands:")->require_subcommand(1)
                     : known.front();
        parent->description(parent->get_description() + ' ' + words[1].toStdString());
    }
    CLI::App* declared = parent->add_subcommand(words.back().toStdString(), command.help);
    for (const Option& option : command.options) {
        const std::string help = option.help;
        CLI::Option* added = option.kind == Option::Kind::Flag ? declared->add_flag(option.name, help)
                                                               : declared->add_option(option.name)->description(help);
        added->required(option.kind == Option::Kind::Required);
        if (option.kind == Option::Kind::Repeated)
            added->take_all();
    }
    declared->add_flag("--confirm")->description("Answer yes to whatever it would ask");
    return declared;
}

Arguments argumentsOf(const CLI::App& parsed, const Command& command)
{
    Arguments arguments;
    for (const Option& option : command.options)
        for (const std::string& value : parsed.get_option(option.name)->results())
            arguments.given[option.name] << toQt(value);
    return arguments;
}

/// Only `restore` reads a backup, and by position, so an option that names one would write over it.
void confirmReplacingBackups(const Arguments& arguments, Console& console)
{
    for (const auto& [name, values] : arguments.given)
        for (const QString& path : values)
            if (name.starts_with("--") && isBackup(path))
                console.confirm({{tr("%1 is a backup, which would be replaced and lost.").arg(path)}});
}

} // namespace

QStringList Arguments::list(const char* name) const
{
    QStringList items = all(name).join(u',').split(u',');
    for (QString& item : items)
        item = item.trimmed();
    items.removeAll(QString());
    return items;
}

std::optional<int> Arguments::integer(const char* name, int lowest, int highest) const
{
    if (!has(name))
        return std::nullopt;
    bool isNumber = false;
    const int value = text(name).toInt(&isNumber);
    if (!isNumber || value < lowest || value > highest)
        fail(ErrorKind::WrongCall, tr("%1 takes a whole number from %2 to %3, not \"%4\".")
                                       .arg(toQt(name), QString::number(lowest), QString::number(highest), text(name)));
    return value;
}

std::optional<double> Arguments::share(const char* name) const
{
    const double value = text(name).replace(u',', u'.').toDouble();
    if (has(name) && !(value > 0 && value < 1))
        fail(ErrorKind::WrongCall, tr("%1 takes a number between 0 and 1, not \"%2\".").arg(toQt(name), text(name)));
    return has(name) ? std::optional(value) : std::nullopt;
}

int Arguments::choice(const char* name, const QStringList& choices) const
{
    const int position = indexOf(choices, folded(text(name)));
    if (position < 0)
        fail(ErrorKind::WrongCall,
             tr("%1 takes one of %2, not \"%3\".").arg(toQt(name), choices.join(u", "), text(name)));
    return position;
}

std::optional<bool> Arguments::flag(const char* name) const
{
    return has(name) ? std::optional(choice(name, {u"no"_s, u"yes"_s}) == 1) : std::nullopt;
}

QDate Arguments::date(const char* name, QDate otherwise) const
{
    return has(name) ? parseDate(text(name)) : otherwise;
}

OpenPatient::OpenPatient(const Arguments& arguments, Console& console, const char* option)
    : clinic(console.openClinic(arguments.text("CLINIC"))), patient(requirePatient(*clinic, arguments.text(option)))
{
}

int runCommandLine(const std::vector<std::string>& words, Console& console)
{
    CLI::App program("Records, grades and reports sessions for stop-smoking clinics, and runs studies.",
                     "nicoscope-cli");
    program.set_version_flag("--version", "nicoscope-cli " NICOSCOPE_VERSION);
    program.require_subcommand(1);
    const Commands commands = allCommands();
    std::vector<CLI::App*> declared(commands.size());
    std::ranges::transform(commands, declared.begin(),
                           [&](const Command& command) { return declare(program, command); });
    try {
        program.parse(std::vector(words.rbegin(), words.rend()));
        // JSON is for scripts, which must not find other words or marks on another computer.
        const QString language = qEnvironmentVariable("NICOSCOPE_LANGUAGE");
        setLanguage(language.isEmpty() || contains(words, "--json") ? Language::English : parseName<Language>(language),
                    QLocale(QLocale::English, QLocale::UnitedKingdom));
        for (const std::string& word : words)
            refuseClinicsOwnFile(word.starts_with("--") ? toQt(word).section(u'=', 1) : toQt(word));
        for (size_t i = 0; i < commands.size(); ++i) {
            if (!declared[i]->parsed())
                continue;
            if (declared[i]->count("--confirm") > 0)
                console.confirmAll();
            const Arguments arguments = argumentsOf(*declared[i], commands[i]);
            confirmReplacingBackups(arguments, console);
            commands[i].run(arguments, console);
        }
        return 0;
    } catch (const CLI::ParseError& error) {
        std::ostringstream text;
        if (program.exit(error, text, text) == 0) {
            console.print(QByteArray::fromStdString(text.str()));
            return 0;
        }
        console.note(program.get_subcommands().empty() && !words.empty()
                         ? tr("There is no command \"%1\". Run with --help for the list.").arg(toQt(words.front()))
                         : toQt(text.str()).trimmed());
        return 2;
    } catch (const std::exception& error) {
        console.note(messageOf(error));
        return isKind(error, ErrorKind::WrongCall) ? 2 : 1;
    }
}

} // namespace nico::cli
