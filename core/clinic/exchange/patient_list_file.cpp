#include "core/clinic/exchange/patient_list_file.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/patients/duplicates.h"
#include "core/table/cell_values.h"
#include "core/table/readers/read_table.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace nico {
namespace {

enum class Detail {
    Code,
    Name,
    GivenName,
    FamilyName,
    Born,
    Sex,
    Phone,
    Email,
    Address,
    Doctor,
    Medicines,
    Smoking,
    Contact,
    Consent,
    Pregnant
};

} // namespace

template <>
inline constexpr auto namesOf<Detail> =
    nameList("id", "name", "first name", "last name", "born", "sex", "phone", "email", "address", "doctor", "medicines",
             "smoking", "contact", "consent", "pregnant");

namespace {

using DetailColumns = PerValue<Detail, const Column*>;

/// "Contact" heads phone numbers as often as permission to use them.
bool holdsAnswers(const Column& column)
{
    const QStringList labels = column.asCategories().labels;
    return std::ranges::any_of(labels, [](const QString& label) { return parseYesNo(label).has_value(); });
}

DetailColumns findDetails(const Table& table, QStringList& notes)
{
    // Where a detail comes twice, the later heading is only for want of the earlier: "No." may just count the rows.
    static const std::vector<std::pair<Detail, QString>> headings{
        {Detail::Code, u"(patient|record|hosp(ital)?|nhs|client)(id|no|nr|number|code)|id|mrn"_s},
        {Detail::Code, u"no|nr|number|code"_s},
        {Detail::Name, u"(full|patients?|clients?)?name"_s},
        {Detail::Name, u"patient|client"_s},
        {Detail::GivenName, u"(first|given|fore)names?"_s},
        {Detail::FamilyName, u"(last|family|sur)name"_s},
        {Detail::Born, u"(born|dob|birthdate|dateofbirth|birthday)((dd?mm?|mm?dd?)y+)?"_s},
        {Detail::Sex, u"sex|gender"_s},
        {Detail::Phone, u"((tele|mobile|cell|contact)?phone|mobile|tel)(no|number)?|contact(no|number)"_s},
        {Detail::Email, u"email(address)?"_s},
        {Detail::Address, u"(home|postal)?address"_s},
        {Detail::Doctor, u"doctor|gp"_s},
        {Detail::Medicines, u"medicines?|medications?"_s},
        {Detail::Smoking, u"smoking(status)?|smoker"_s},
        {Detail::Contact, u"(allows?|okto|can|consentto)contact|maybecontacted|contactallowed|contact"_s},
        {Detail::Consent, u"(research)?consent"_s},
        {Detail::Pregnant, u"pregnant"_s}};
    static const QRegularExpression remark(uR"(\(.*\)$)"_s);
    DetailColumns found{};
    for (const auto& [detail, heading] : headings) {
        const QRegularExpression pattern(QRegularExpression::anchoredPattern(heading));
        for (const Column& column : table.columns)
            if (const QString key = nameKey(QString(column.name).remove(remark));
                !found[detail] && key.contains(pattern) && (key != u"contact" || holdsAnswers(column)))
                found[detail] = &column;
    }
    QStringList used, unused;
    for (const Column& column : table.columns)
        (contains(found, &column) ? used : unused) << column.name;
    if (!found[Detail::Born] || (!found[Detail::Name] && !found[Detail::FamilyName]))
        fail(ErrorKind::BadInput, tr("A patient list needs the columns \"name\" and \"born\". This one has: %1.")
                                      .arg((used + unused).join(u", ")));
    notes << tr("Columns taken: %1.").arg(used.join(u", "));
    if (!unused.isEmpty())
        notes << tr("Columns left out: %1.").arg(unused.join(u", "));
    return found;
}

/// A spreadsheet's date that has lost its format is a number of days since 30 December 1899.
QDate birthDate(const Column& column, int row, const QString& written)
{
    constexpr int year1905 = 1828;
    if (column.type == ColumnType::Date && column.problem.isEmpty() && !std::isnan(column.values[row]))
        return dateOf(static_cast<int>(std::floor(column.values[row])));
    // A bare year is a number too.
    if (const int serial = written.toInt(); serial > year1905 && serial < 80'000 && (serial < 1900 || serial > 2100))
        return QDate(1899, 12, 30).addDays(serial);
    return parseDate(checkedText(written, tr("The birth date"), longestLine));
}

/// By its name, by the label that the program shows for it, or by a usual word.
template <class Enum>
Enum choiceIn(const QString& text, const PerValue<Enum, QString>& usualWords)
{
    const QString word = nameKey(text);
    for (const Enum value : valuesOf<Enum>())
        if (word == qtNameOf(value) || word == nameKey(labelOf(value)) || usualWords[value].split(u' ').contains(word))
            return value;
    return text.isEmpty() ? Enum::Unknown : parseName<Enum>(text, ErrorKind::BadInput);
}

/// An ID or a phone number, which a spreadsheet may have taken for a quantity.
QString digitsIn(QString text)
{
    static const QRegularExpression rounded(uR"(^\d[.,]\d+E\+\d+$)"_s), wholeNumber(uR"(^(\d+)[.,]0$)"_s);
    if (text.contains(rounded))
        fail(ErrorKind::BadInput, tr("\"%1\" is a long number that a spreadsheet has rounded. Format its column as "
                                     "text, and save the file again.")
                                      .arg(text));
    return text.replace(wholeNumber, uR"(\1)"_s);
}

/// Beside a column of given or of family names, one called "name" may hold the other part or the whole.
QString joinedName(const QString& given, const QString& name, const QString& family)
{
    if (!given.isEmpty() && !family.isEmpty())
        return given + u' ' + family;
    const QStringList parts = nameParts(name), others = nameParts(given + family);
    return parts != others && std::ranges::includes(parts, others) ? name : given + u' ' + name + u' ' + family;
}

Patient patientIn(const DetailColumns& columns, int row)
{
    const auto written = [&](Detail detail) {
        const Column* column = columns[detail];
        return !column ? QString() : column->written.isEmpty() ? column->idAt(row) : column->written[row];
    };
    const auto text = [&](Detail detail) {
        return isMissingCell(written(detail).toStdString()) ? QString() : written(detail);
    };
    const auto flag = [&](Detail detail) {
        const auto answer = parseYesNo(text(detail));
        if (!answer && !text(detail).isEmpty())
            fail(ErrorKind::BadInput,
                 tr("\"%1\" under \"%2\" is neither yes nor no.").arg(text(detail), columns[detail]->name));
        return answer.value_or(false);
    };
    Patient patient{.code = digitsIn(text(Detail::Code)),
                    .name = joinedName(written(Detail::GivenName), written(Detail::Name), written(Detail::FamilyName)),
                    .born = birthDate(*columns[Detail::Born], row, text(Detail::Born)),
                    .sex = choiceIn<Sex>(text(Detail::Sex),
                                         {{u"f woman"_s, u"m man"_s, u"x nonbinary"_s, u"u notknown notstated"_s}}),
                    .pregnant = flag(Detail::Pregnant),
                    .phone = digitsIn(text(Detail::Phone)),
                    .email = text(Detail::Email),
                    .address = text(Detail::Address),
                    .allowsContact = flag(Detail::Contact),
                    .researchConsent = flag(Detail::Consent),
                    .doctor = text(Detail::Doctor),
                    .medicines = text(Detail::Medicines)};
    // "No" under "smoker" does not say whether they ever smoked.
    const auto smokes = parseYesNo(text(Detail::Smoking));
    const PerValue<Smoking, QString> usualWords{{u"smoker currentsmoker"_s, u"ex exsmoker formersmoker quit"_s,
                                                 u"neversmoker neversmoked"_s, u"nonsmoker notknown"_s}};
    if (!smokes)
        patient.smoking.set(choiceIn<Smoking>(text(Detail::Smoking), usualWords), today());
    else if (*smokes)
        patient.smoking.set(Smoking::Current, today());
    // One without an ID gets it when they are imported.
    const QString code = std::exchange(patient.code, u"-"_s);
    patient = checkedPatient(patient);
    patient.code = code;
    return patient;
}

} // namespace

void PatientList::atLine(int line, const std::function<void()>& step) const
try {
    step();
} catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput)
        throw;
    fail(error.kind(), tr("%1, line %2: %3").arg(fileName, QString::number(line), messageOf(error)) + u' ' +
                           tr("Nobody was imported."));
}

PatientList PatientList::read(const QString& path, const Progress& progress)
{
    const Table table = readTable(path, progress, {}, CellText::Kept);
    PatientList list{QFileInfo(path).fileName(), {}, table.notes};
    if (table.rows() > maxImportedPatients)
        fail(ErrorKind::BadInput, tr("A patient list has at most %1 rows.").arg(formatNumber(maxImportedPatients)));
    const DetailColumns columns = findDetails(table, list.notes);
    for (int row = 0; row < table.rows(); ++row)
        list.atLine(table.lines[row], [&] { list.rows.push_back({patientIn(columns, row), table.lines[row]}); });
    return list;
}

} // namespace nico
