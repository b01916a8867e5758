#include "core/table/readers/statistics_file.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/readers/column_typing.h"

#include <QDate>
#include <QFileInfo>
#include <QRegularExpression>

#include <readstat.h>

#include <charconv>
#include <map>

namespace nico {
namespace {

struct Variable {
    Column column;
    QString format;
    std::string labelSet;
    std::vector<std::string> texts;
};

struct ReadState {
    const Progress& progress;
    std::vector<Variable> variables;
    /// By label set, then by the value as text.
    std::map<std::string, std::map<QString, QString>> labels;
    std::exception_ptr failure;
};

// An exception must not pass through the C library.
template <class Step>
int guardedHandler(void* context, const Step& step)
{
    auto& state = *static_cast<ReadState*>(context);
    try {
        step(state);
        return READSTAT_HANDLER_OK;
    } catch (...) {
        state.failure = std::current_exception();
        return READSTAT_HANDLER_ABORT;
    }
}

bool isText(readstat_value_t value)
{
    return readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING;
}

double numberOf(readstat_value_t value)
{
    double number = readstat_double_value(value);
    if (!std::isfinite(number))
        return missingValue;
    // Stata's usual type has some seven digits, and widened as it is 72.3 would become 72.30000305.
    if (std::array<char, 32> text{}; readstat_value_type(value) == READSTAT_TYPE_FLOAT)
        std::from_chars(text.data(), std::to_chars(text.data(), &text.back(), readstat_float_value(value)).ptr, number);
    return number;
}

/// A size that the file does not declare is negative.
int onMetadata(readstat_metadata_t* metadata, void* context)
{
    return guardedHandler(context, [&](ReadState&) {
        checkTableSize(readstat_get_row_count(metadata), readstat_get_var_count(metadata));
    });
}

int onVariable(int index, readstat_variable_t* variable, const char* labelSet, void* context)
{
    return guardedHandler(context, [&](ReadState& state) {
        checkTableSize(0, index + 1);
        state.variables.push_back({{.name = QString::fromUtf8(readstat_variable_get_name(variable)),
                                    .description = QString::fromUtf8(readstat_variable_get_label(variable))},
                                   QString::fromUtf8(readstat_variable_get_format(variable)),
                                   labelSet ? labelSet : ""});
    });
}

int onValue(int row, readstat_variable_t* variable, readstat_value_t value, void* context)
{
    return guardedHandler(context, [&](ReadState& state) {
        state.progress.throwIfCancelled();
        checkTableSize(row + 1, sizeOf(state.variables));
        Variable& target = state.variables.at(readstat_variable_get_index(variable));
        const bool missing = readstat_value_is_missing(value, variable);
        if (isText(value))
            target.texts.push_back(missing ? ""
                                           : QString::fromUtf8(readstat_string_value(value)).trimmed().toStdString());
        else
            target.column.values.push_back(missing ? missingValue : numberOf(value));
    });
}

int onValueLabel(const char* labelSet, readstat_value_t value, const char* label, void* context)
{
    return guardedHandler(context, [&](ReadState& state) {
        const QString key = isText(value) ? QString::fromUtf8(readstat_string_value(value)).trimmed()
                                          : plainNumber(readstat_double_value(value), 15);
        state.labels[labelSet][key] = QString::fromUtf8(label).trimmed();
    });
}

/// What a variable with this display format counts in a day; 0 if it is no date.
double unitsPerDayOf(const QString& format, bool isSpss)
{
    const auto matches = [&](const QString& pattern) {
        return format.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    if (isSpss)
        return matches(u"^([AESJ]?DATE|YMDHMS|MOYR|QYR|WKYR)"_s) ? secondsPerDay : 0;
    if (matches(u"^%-?t[cC]"_s))
        return 1000 * secondsPerDay;
    if (matches(u"^(DATETIME|DATEAMPM|MDYAMPM|DT[DMWY]|NLDATM|EURDFDT|(E|B|IS)8601D[NTXZ])"_s))
        return secondsPerDay;
    const bool countsDays = matches(u"^(%-?t?d|DATE|NLDATE|DDMMYY|MMYY|MMDDYY|YYMM|YYMON|MONYY|(E|B|IS)8601DA|WORDDAT|"
                                    "WEEKDAT|JULIAN|EURDFD[DE])"_s);
    return countsDays ? 1 : 0;
}

/// SPSS counts seconds from 1582; SAS and Stata count days, seconds or milliseconds from 1960.
void convertDates(Column& column, const QString& format, bool isSpss)
{
    const double unitsPerDay = unitsPerDayOf(format, isSpss);
    if (unitsPerDay == 0)
        return;
    const auto epoch = static_cast<double>(dayNumber(isSpss ? QDate(1582, 10, 14) : QDate(1960, 1, 1)));
    // Numbers that no calendar has a day for are left as they are.
    if (const Summary stored = summarise(column.values);
        epoch + stored.lowest / unitsPerDay < dayNumber(QDate(1, 1, 1)) ||
        epoch + stored.highest / unitsPerDay > dayNumber(QDate(9999, 1, 1)))
        return;
    column.type = ColumnType::Date;
    for (double& value : column.values)
        value = epoch + value / unitsPerDay;
}

void setTexts(Column& column, const std::vector<std::string>& texts)
{
    const QString description = column.description;
    column = labelledColumn(column.name, {texts.begin(), texts.end()});
    column.description = description;
    // A SAS transport file does not name its encoding, so ReadStat passes its bytes on as they are.
    const QStringList unreadable = column.labels.filter(QString(QChar::ReplacementCharacter));
    if (!unreadable.isEmpty())
        column.problem = tr("Column \"%1\": \"%2\" is not UTF-8 text. Save the file as \"CSV UTF-8\".")
                             .arg(column.name, unreadable.front());
}

void applyLabels(Column& column, const std::map<QString, QString>& labels, QStringList& notes)
{
    Column labelled = column.asCategories();
    labelled.codes = labelled.labels;
    QStringList known;
    for (QString& label : labelled.labels) {
        if (const auto found = labels.find(label); found != labels.end() && !found->second.isEmpty()) {
            known << label + u" = "_s + found->second;
            label = labelled.labels.contains(found->second) ? u"%1 (%2)"_s.arg(found->second, label) : found->second;
        }
    }
    if (!known.isEmpty() && (known.size() == labelled.labels.size() || column.hasLabels()))
        column = labelled;
    else if (!known.isEmpty())
        notes << tr("Column \"%1\" is read as numbers, though some have labels: %2.")
                     .arg(column.name, known.mid(0, 6).join(u", "));
}

} // namespace

std::optional<Table> readStatisticsFile(const QString& path, const Progress& progress)
{
    static const std::map<QString, decltype(&readstat_parse_sav)> parsers{
        {u"sav"_s, readstat_parse_sav}, {u"zsav"_s, readstat_parse_sav},          {u"por"_s, readstat_parse_por},
        {u"dta"_s, readstat_parse_dta}, {u"sas7bdat"_s, readstat_parse_sas7bdat}, {u"xpt"_s, readstat_parse_xport}};
    const auto parse = parsers.find(QFileInfo(path).suffix().toLower());
    if (parse == parsers.end())
        return std::nullopt;
    const std::unique_ptr<readstat_parser_t, decltype(&readstat_parser_free)> parser(readstat_parser_init(),
                                                                                     readstat_parser_free);
    readstat_set_metadata_handler(parser.get(), onMetadata);
    readstat_set_variable_handler(parser.get(), onVariable);
    readstat_set_value_handler(parser.get(), onValue);
    readstat_set_value_label_handler(parser.get(), onValueLabel);
    ReadState state{progress};
    const readstat_error_t status = parse->second(parser.get(), QFile::encodeName(path).constData(), &state);
    if (state.failure)
        std::rethrow_exception(state.failure);
    if (status != READSTAT_OK || state.variables.empty())
        fail(ErrorKind::BadInput, tr("It cannot be read as a .%1 file: %2.")
                                      .arg(parse->first, QString::fromUtf8(readstat_error_message(status))));

    const bool isSpss = parse->second == readstat_parse_sav || parse->second == readstat_parse_por;
    Table table;
    for (auto& [column, format, labelSet, texts] : state.variables) {
        if (texts.empty())
            convertDates(column, format, isSpss);
        else
            setTexts(column, texts);
        if (state.labels.contains(labelSet))
            applyLabels(column, state.labels[labelSet], table.notes);
        table.columns.push_back(std::move(column));
        if (table.columns.back().values.size() != table.columns.front().values.size())
            fail(ErrorKind::BadInput, tr("The file ends in the middle of a row."));
    }
    table.lines.resize(table.columns.front().values.size());
    std::iota(table.lines.begin(), table.lines.end(), 1);
    return table;
}

} // namespace nico
