#include "app/cli/research/study_options.h"

#include "core/base/text/json_text.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/study_data.h"
#include "core/table/tokenizer.h"
#include "ui/document/export.h"
#include "ui/document/pdf.h"
#include "ui/reports/letterhead.h"

#include "app/cli/importing.h"
#include <QFileInfo>
#include <QRegularExpression>

namespace nico::cli {

Options tableOptions()
{
    return withReadingOptions(
        {{"--step", "Prepare the table, as in \"band age at 35, 55\"; can be repeated", Option::Kind::Repeated},
         {"--where", "After the steps, keep the rows with COL=VALUE or a condition; can be repeated",
          Option::Kind::Repeated}});
}

Options outcomeOptions()
{
    return {{"--target", "The outcome's column"},
            {"--group", "The column that tells people apart"},
            {"--session", "The column that tells a person's sessions apart"}};
}

Options predictorOptions()
{
    return {{"--features", "The predictors, as A,B"},
            {"--drop", "Use every column but these, as A,B"},
            {"--positive", "The positive one of two classes"},
            {"--missing", "impute (by the mode) or complete (leave the row out)"},
            {"--allow-leaks", "Accept predictors that give the outcome away, and rows that look like one person",
             Option::Kind::Flag}};
}

Options outputOptions()
{
    return {{"--pdf", "Write the report"},
            {"--export", "Write every chart (PNG, SVG, CSV) and table (CSV, xlsx) into this folder"},
            jsonFlag};
}

StudySetup setupIn(const Arguments& arguments, const Console& console, const Preset& preset)
{
    StudySetup setup{arguments.text("DATA"),
                     readOptionsIn(arguments, console),
                     arguments.all("--step"),
                     {arguments.text("--target"),
                      arguments.text("--positive"),
                      arguments.text("--group"),
                      arguments.text("--session"),
                      arguments.list("--features"),
                      arguments.list("--drop"),
                      {},
                      arguments.has("--allow-leaks")},
                     arguments.text("--by"),
                     StudyPlan::of(preset)};
    if (arguments.has("--missing"))
        setup.roles.imputes = arguments.choice("--missing", {u"complete"_s, u"impute"_s}) == 1;
    static const QRegularExpression plain(uR"(^([^<>!=("]+)=([^<>=("]+)$)"_s);
    for (const QString& condition : arguments.all("--where")) {
        const auto match = plain.match(condition);
        setup.steps << u"filter "_s + (match.hasMatch() ? quoted(match.captured(1).trimmed()) + u" = "_s +
                                                              quoted(match.captured(2).trimmed())
                                                        : condition);
    }
    return setup;
}

ClinicAccess OpenData::access() const
{
    if (!clinic)
        return nullptr;
    return [this](const std::function<void(Clinic&)>& work) { work(*clinic); };
}

OpenData openData(const StudySetup& setup, Console& console)
{
    OpenData data{setup.data != exampleData && QFileInfo(setup.data).isDir() ? console.openClinic(setup.data)
                                                                             : nullptr};
    data.source = loadSource(setup, data.access());
    if (!setup.steps.isEmpty())
        data.source = data.source.after(setup.steps);
    if (data.source.simulated && !data.clinic)
        console.note(simulatedNotice());
    return data;
}

void deliver(const Arguments& arguments, Console& console, const std::function<Json()>& json,
             const std::function<Document(bool)>& document, Clinic* clinic)
{
    arguments.has("--json") ? console.printJson(json()) : console.print(document(false).blocks);
    writeRequestedFiles(arguments, console, document, clinic);
}

void writeRequestedFiles(const Arguments& arguments, Console& console, const std::function<Document(bool)>& document,
                         Clinic* clinic)
{
    if (arguments.has("--pdf") || arguments.has("--export"))
        console.startGraphics();
    if (arguments.has("--pdf"))
        writePdf(clinic ? onLetterhead(viewClinic(*clinic), document(false)) : document(false),
                 arguments.text("--pdf"));
    if (arguments.has("--export"))
        exportDocument(document(true), arguments.text("--export"));
}

} // namespace nico::cli
