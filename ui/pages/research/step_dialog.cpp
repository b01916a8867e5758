#include "ui/pages/research/step_dialog.h"

#include "core/table/readers/read_table.h"
#include "core/table/tokenizer.h"
#include "ui/widgets/form_dialog.h"

namespace nico {
namespace {

/// What was typed with commas between, each as one word.
QString wordList(const QLineEdit* field)
{
    QStringList words;
    for (const QString& part : field->text().split(u',', Qt::SkipEmptyParts))
        words << quoted(part.trimmed());
    return words.join(u", ");
}

/// Adds the step's fields, and returns what makes its text from them.
std::function<QString()> addFields(FormDialog& dialog, StepKind kind, const Table& table, const QString& column,
                                   const QString& path)
{
    QStringList names;
    for (const Column& one : table.columns)
        names << one.name;
    const auto addColumn = [&](const QString& caption) {
        const QComboBox* choice = dialog.add(caption, comboBox("column", names, std::max(indexOf(names, column), 0)));
        return [choice] { return quoted(choice->currentText()); };
    };
    const auto addCondition = [&] {
        dialog.add(label(
            tr("Compare with = != < <= > >=, \"in (1, 2)\" or \"is missing\". Join with and, or, not and brackets. "
               "Put names and values that have spaces in quotes."),
            Tone::Muted));
        return dialog.add(tr("Condition"),
                          lineEdit("condition", {}, u"age >= 20 and (sex = female or bmi is missing)"_s));
    };
    switch (kind) {
    case StepKind::Join:
        return [path, key = addColumn(tr("Id in both files"))] { return u"%1 on %2"_s.arg(quoted(path), key()); };
    case StepKind::Filter:
        return [condition = addCondition()] { return condition->text(); };
    case StepKind::Missing:
        return [codes = dialog.add(tr("Codes"), lineEdit("values", {}, u"7, 9"_s)),
                columns = dialog.add(tr("In the columns"), lineEdit("columns", column))] {
            return u"%1 in %2"_s.arg(wordList(codes), wordList(columns));
        };
    case StepKind::Category:
        return [columns = dialog.add(tr("Columns"), lineEdit("columns", column))] { return wordList(columns); };
    case StepKind::Band:
        return [number = addColumn(tr("Number")),
                cuts = dialog.add(tr("Bands start at"), lineEdit("values", {}, u"35, 45, 55"_s)),
                name = dialog.add(tr("New column"), lineEdit("name", {}, tr("Empty to replace the number")))] {
            return u"%1 at %2"_s.arg(number(), wordList(cuts)) +
                   (name->text().isEmpty() ? QString() : u" as "_s + quoted(name->text()));
        };
    case StepKind::Merge:
        return [category = addColumn(tr("Column")),
                values = dialog.add(tr("Categories"), lineEdit("values", {}, tr("With commas between"))),
                name = dialog.add(tr("Become"), lineEdit("name"))] {
            return u"%1 in %2 into %3"_s.arg(wordList(values), category(), quoted(name->text()));
        };
    case StepKind::Compute:
        dialog.add(label(tr("Use + - * / ^, brackets, and log, exp, sqrt, abs or round. One date minus another gives "
                            "days. Put names that have spaces or dashes in quotes."),
                         Tone::Muted));
        return [name = dialog.add(tr("New column"), lineEdit("name")),
                formula = dialog.add(tr("Formula"), lineEdit("formula", {}, u"weight_kg / (height_cm / 100) ^ 2"_s))] {
            return u"%1 = %2"_s.arg(quoted(checkedText(name->text(), tr("The new column's name"), longestLine)),
                                    formula->text());
        };
    case StepKind::Rename:
        return [renamed = addColumn(tr("Column")), name = dialog.add(tr("New name"), lineEdit("name"))] {
            return u"%1 to %2"_s.arg(renamed(), quoted(name->text()));
        };
    default:
        return [name = dialog.add(tr("New column of 1 and 0"), lineEdit("name")), condition = addCondition()] {
            return u"%1 = %2"_s.arg(quoted(checkedText(name->text(), tr("The new column's name"), longestLine)),
                                    condition->text());
        };
    }
}

} // namespace

QString labelOf(StepKind kind)
{
    return PerValue<StepKind, QString>{{tr("Stack another file below"), tr("Join another file on an id"),
                                        tr("Filter rows"), tr("Set missing codes"), tr("Treat numbers as categories"),
                                        tr("Band a number"), tr("Merge categories"), tr("Derive an outcome"),
                                        tr("Compute a number"), tr("Rename a column")}}[kind];
}

QString askForStep(QWidget* parent, StepKind kind, const Table& table, const QString& column)
{
    const bool readsFile = kind <= StepKind::Join;
    const QString path = readsFile ? askWhichFile(parent, labelOf(kind), tableFileFilter()) : QString();
    if (readsFile && (path.isEmpty() || kind == StepKind::Stack))
        return path.isEmpty() ? QString() : u"stack "_s + quoted(path);
    FormDialog dialog(parent, "stepDialog", labelOf(kind), tr("Add"));
    const auto rest = addFields(dialog, kind, table, column, path);
    QString step;
    // Trying the step here keeps the form, and what was typed, if it has a mistake.
    const auto tryStep = [&] {
        step = qtNameOf(kind) + u' ' + rest();
        if (Table trial = readsFile ? Table() : table; !readsFile)
            applyStep(trial, step);
    };
    return dialog.run(tryStep) ? step : QString();
}

} // namespace nico
