#include "app/cli/importing.h"

#include "core/clinic/commands/settings.h"
#include "core/clinic/views/administration.h"
#include "core/table/import/import_file.h"

#include <QFileInfo>

namespace nico::cli {
namespace {

/// Commas part the pairs, and may also stand in a column's name.
QStringList pairsIn(const Arguments& arguments, const char* option)
{
    QStringList pairs;
    for (const QString& given : arguments.all(option)) {
        for (const QString& piece : given.split(u',')) {
            if (piece.contains(u'='))
                pairs << piece;
            else if (pairs.isEmpty())
                fail(ErrorKind::WrongCall,
                     tr("%1 takes pairs with an equals sign, not \"%2\".").arg(toQt(option), given));
            else
                pairs.back() += u',' + piece;
        }
    }
    return pairs;
}

ImportChoices choicesIn(const Arguments& arguments, const Console& console, const ImportKind& kind)
{
    ImportChoices choices{.reading = readOptionsIn(arguments, console), .ignored = arguments.list("--ignore")};
    QStringList columns = pairsIn(arguments, "--map");
    if (arguments.has("--column"))
        columns << u"cigarettes="_s + arguments.text("--column");
    for (const QString& pair : columns) {
        QStringList& names = choices.columns[kind.field(pair.section(u'=', 0, 0)).key];
        if (const QString name = pair.section(u'=', 1).trimmed(); !name.isEmpty())
            names << name;
    }
    QString field;
    for (QString pair : pairsIn(arguments, "--meaning")) {
        if (pair.contains(u':') || field.isEmpty()) {
            field = kind.field(pair.section(u':', 0, 0)).key;
            pair = pair.section(u':', 1);
        }
        choices.meanings[field][folded(pair.section(u'=', 0, -2))] = folded(pair.section(u'=', -1));
    }
    for (const ImportSetting& setting : kind.settings)
        if (const std::string option = "--" + setting.key.toStdString(); arguments.has(option.c_str()))
            choices.settings[setting.key] = arguments.text(option.c_str());
    return choices;
}

void runImporter(const Arguments& arguments, Console& console, Clinic* clinic, const QString& path,
                 const ImportKind& kind)
{
    ImportFile file(path, kind);
    const RememberedChoices remembered = clinic ? viewClinic(*clinic).importChoices : RememberedChoices();
    const ImportChoices given = choicesIn(arguments, console, kind), choices = file.recall(remembered, given);
    const ImportReport report = file.read(choices, console.progress());
    if (choices.toRemember(kind) != given.toRemember(kind))
        console.note(tr("The choices for an earlier file with these columns are used."));
    for (const QString& line : report.describe(kind) + describeProblems(report.problems))
        console.note(line);
    if (isDryRun(arguments) && !report.firstRows.empty()) {
        const Blocks firstRows{Grid{report.header, report.firstRows, sizeOf(report.header)}};
        arguments.has("--json") ? console.note(toPlainText(firstRows)) : console.print(firstRows);
    }

    const QString question = report.question(kind);
    if (const QStringList grave = report.doubtsThatAre(ImportField::Weight::Grave); !grave.isEmpty())
        fail(ErrorKind::BadInput, (report.doubtsThatAre(ImportField::Weight::Useful) +
                                   QStringList(QFileInfo(path).fileName() + u": "_s + grave.join(u'\n')))
                                      .join(u'\n'));
    if (!question.isEmpty())
        isDryRun(arguments) ? console.note(question) : static_cast<void>(console.confirm({{question}}));
    if (const QString lasting = choices.toRemember(kind); clinic && !isDryRun(arguments) && !lasting.isEmpty())
        rememberImportChoices(*clinic, report.memoryKey, lasting);
}

} // namespace

std::vector<Option> withReadingOptions(std::vector<Option> options)
{
    options.insert(options.end(), {{"--sheet", "The workbook's sheet (default: the largest that is not hidden)"},
                                   {"--header-line", "The line with the column names, or 0 for none"},
                                   {"--encoding", "Of a text file, such as windows-1252 (default UTF-8)"},
                                   {"--date-order", "dmy, mdy or ymd, for dates such as 03/04/2024"},
                                   {"--decimal-mark", "point or comma, for numbers such as 1,234"},
                                   {"--missing-codes", "What stands for a missing value, as 88,99"}});
    return options;
}

std::vector<Option> withImportOptions(std::vector<Option> options)
{
    options.insert(options.end(),
                   {{"--map", "Which column holds a field, as FIELD=COLUMN,FIELD=COLUMN", Option::Kind::Repeated},
                    {"--ignore", "Columns that hold nothing to read, as A,B", Option::Kind::Repeated},
                    {"--meaning", "What coded values stand for, as sex:1=male,2=female", Option::Kind::Repeated},
                    {"--dry-run", "Only show how the file is read", Option::Kind::Flag}});
    return withReadingOptions(std::move(options));
}

ReadOptions readOptionsIn(const Arguments& arguments, const Console& console)
{
    ReadOptions options{.sheet = arguments.text("--sheet"),
                        .headerLine = arguments.integer("--header-line", 0, INT32_MAX),
                        .encoding = arguments.text("--encoding"),
                        .dateOrder = arguments.named<DateOrder>("--date-order"),
                        .missingCodes = arguments.list("--missing-codes"),
                        .skipsBadRows = console.confirmsAll()};
    if (arguments.has("--decimal-mark"))
        options.decimalMark = arguments.choice("--decimal-mark", {u"point"_s, u"comma"_s}) == 0 ? '.' : ',';
    return options;
}

Importer importerFor(const Arguments& arguments, Console& console, Clinic* clinic)
{
    return [&, clinic](const QString& path, const ImportKind& kind) {
        runImporter(arguments, console, clinic, path, kind);
    };
}

} // namespace nico::cli
