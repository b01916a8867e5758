#include "app/cli/commands.h"
#include "app/cli/research/study_options.h"
#include "core/base/system/files.h"
#include "core/study/models/model_use.h"
#include "core/study/run/study_output.h"
#include "core/table/writers/csv_writer.h"

namespace nico::cli {
namespace {

void runPredict(const Arguments& arguments, Console& console)
{
    const SavedModel model = loadModel(arguments.text("MODEL"));
    const Table table =
        recodedFor(model, openData(setupIn(arguments, console, presetNamed(model.card.study)), console).source.table);
    const auto [probabilities, notes] =
        predictTable(model, table, arguments.text("--group"), arguments.text("--session"));
    const Decision decision = model.card.decision();
    const auto id = std::ranges::find_if(table.columns, isIdName, &Column::name);
    const bool hasId = id != table.columns.end() && id->name != u"row";
    QByteArray csv = csvLine(QStringList{u"row"_s} + QStringList(hasId, hasId ? id->name : QString()) +
                             QStringList{u"predicted"_s} + probabilityHeaders(model.pipeline.classes));
    for (int r = 0; r < table.rows(); ++r) {
        QStringList cells{QString::number(r)};
        if (hasId)
            cells << id->idAt(r);
        cells << (std::isnan(probabilities(r, 0))
                      ? QString()
                      : toQt(model.pipeline.classes[decision.classOf(probabilities.row(r))]));
        for (const float probability : probabilities.row(r))
            cells << plainNumber(probability);
        csv += csvLine(cells);
    }
    if (decision.positive >= 0)
        console.note(tr("The positive class is %1, predicted above a probability of %2.")
                         .arg(model.card.roles.positive, formatNumber(decision.threshold, 3)));
    for (const QString& note : QStringList{model.card.evidence()} + table.notes + notes)
        console.note(note);
    arguments.has("--out") ? writeFile(arguments.text("--out"), csv) : console.print(csv);
}

} // namespace

Commands predictCommands()
{
    return {{"predict", "Apply a saved model to each row of a table",
             Options{{"MODEL", "A file from \"study --save-model\"", Option::Kind::Required},
                     {"DATA", "A table with the model's predictors", Option::Kind::Required},
                     {"--out", "The CSV to write (default: standard output)"},
                     {"--group", "For a model of sessions: the column that tells people apart"},
                     {"--session", "And the one that tells their sessions apart"}} +
                 tableOptions(),
             runPredict}};
}

} // namespace nico::cli
