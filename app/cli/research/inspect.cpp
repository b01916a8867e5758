#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/text/json_text.h"
#include "ui/reports/research/exploration_content.h"

namespace nico::cli {
namespace {

void runInspect(const Arguments& arguments, Console& console)
{
    const Table table = openData(setupIn(arguments, console, knownPresets().front()), console).source.table;
    Json json{{"rows", table.rows()}, {"columns", Json::array()}};
    QStringList notes = table.notes;
    for (const Column& column : table.columns) {
        json["columns"].push_back(
            {{"name", column.name},
             {"type", nameOf(column.type)},
             {"missing", column.missingCount()},
             {"mean", column.type == ColumnType::Number ? summarise(column.values).mean : missingValue}});
        if (column.type == ColumnType::Category)
            json["columns"].back()["categories"] = column.asCategories().labels;
        if (!column.description.isEmpty())
            json["columns"].back()["description"] = column.description;
        if (!column.problem.isEmpty())
            json["columns"].back()["problem"] = notes.emplace_back(column.problem);
    }
    for (const QString& note : notes)
        console.note(note);
    arguments.has("--json")
        ? console.printJson(json)
        : console.print({Paragraph{tr("Rows: %1").arg(formatNumber(table.rows()))}, columnGrid(table)});
}

} // namespace

Commands inspectCommands()
{
    return {{"inspect", "Show each column's type, missing values and mean",
             Options{{"DATA", "A table", Option::Kind::Required}, jsonFlag} + tableOptions(), runInspect}};
}

} // namespace nico::cli
