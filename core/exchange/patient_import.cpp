#include "core/exchange/patient_import.h"

#include "core/store/patients.h"
#include "core/table/cell_values.h"
#include "core/table/read_table.h"
#include "core/text/dates.h"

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

DetailColumns findDetails(const Table& table, QStringList& notes)
{
    static const PerValue<Detail, QString> headings{
        {u"(patient|record|hospital|nhs|client)?(id|no|nr|number|code)|mrn"_s,
         u"(full|patient|client)?name|patient|client"_s, u"(first|given|fore)names?"_s, u"(last|family|sur)name"_s,
         u"born|dob|birthdate|dateofbirth|birthday"_s, u"sex|gender"_s,
         u"(tele|mobile|cell)?phone(no|number)?|mobile(no|number)?|tel"_s, u"email(address)?"_s,
         u"(home|postal)?address"_s, u"doctor|gp"_s, u"medicines?|medications?"_s, u"smoking(status)?|smoker"_s,
         u"allows?contact|maybecontacted|contactallowed|contact"_s, u"(research)?consent"_s, u"pregnant"_s}};
    DetailColumns found{};
    QStringList used, unused;
    for (const Column& column : table.columns) {
        const auto details = valuesOf<Detail>();
        const auto* detail = std::ranges::find_if(details, [&](Detail one) {
            return !found[one] && QRegularExpression(QRegularExpression::anchoredPattern(headings[one]))
                                      .match(nameKey(column.name))
                                      .hasMatch();
        });
        (detail == details.end() ? unused : used) << column.name;
        if (detail != details.end())
            found[*detail] = &column;
    }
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
    const bool hasParts = columns[Detail::FamilyName];
    Patient patient{.code = text(Detail::Code),
                    .name = hasParts ? written(columns[Detail::GivenName] ? Detail::GivenName : Detail::Name) + u' ' +
                                           written(Detail::FamilyName)
                                     : written(Detail::Name),
                    .born = birthDate(*columns[Detail::Born], row, text(Detail::Born)),
                    .sex = text(Detail::Sex).isEmpty() ? Sex::Unknown : parseSex(text(Detail::Sex)),
                    .pregnant = flag(Detail::Pregnant),
                    .phone = text(Detail::Phone),
                    .email = text(Detail::Email),
                    .address = text(Detail::Address),
                    .allowsContact = flag(Detail::Contact),
                    .researchConsent = flag(Detail::Consent),
                    .doctor = text(Detail::Doctor),
                    .medicines = text(Detail::Medicines)};
    // "No" under "smoker" does not say whether they ever smoked.
    if (const auto smokes = parseYesNo(text(Detail::Smoking)); smokes != false && !text(Detail::Smoking).isEmpty())
        patient.setSmoking(smokes ? Smoking::Current : parseName<Smoking>(text(Detail::Smoking), ErrorKind::BadInput),
                           today());
    const QString code = std::exchange(patient.code, u"-"_s);
    patient = checkedPatient(patient);
    patient.code = code;
    return patient;
}

template <class Step>
void atLine(const QString& fileName, int line, const Step& step)
try {
    step();
} catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput)
        throw;
    fail(error.kind(), tr("%1, line %2: %3").arg(fileName, QString::number(line), messageOf(error)) + u' ' +
                           tr("Nobody was imported."));
}

} // namespace

PatientList PatientList::read(const QString& path, const Progress& progress)
{
    const Table table = readTable(path, progress, {}, CellText::Kept);
    PatientList list{QFileInfo(path).fileName(), {}, table.notes};
    if (table.rows() > mostImportedPatients)
        fail(ErrorKind::BadInput, tr("A patient list has at most %1 rows.").arg(formatNumber(mostImportedPatients)));
    const DetailColumns columns = findDetails(table, list.notes);
    for (int row = 0; row < table.rows(); ++row)
        atLine(list.fileName, table.lines[row], [&] {
            list.rows.push_back({patientIn(columns, row), table.lines[row]});
        });
    return list;
}

QString ImportedPatients::describe() const
{
    const QString counts = tr("Patients added: %1. Already there, and left as they are: %2.")
                               .arg(formatNumber(added), formatNumber(known));
    return likelyDuplicates == 0
               ? counts
               : counts + u' ' + tr("Pairs of records that may be one person: %1.").arg(formatNumber(likelyDuplicates));
}

ImportedPatients importPatients(Clinic& clinic, const PatientList& list, const Progress& progress)
{
    if (clinic.isDemo())
        fail(ErrorKind::Denied, tr("Real patients cannot go into a demo clinic."));
    ImportedPatients result;
    clinic.transact([&] {
        std::set<std::pair<QDate, QStringList>> people;
        for (const PatientEntry& entry : searchPatients(clinic))
            people.emplace(entry.born, nameParts(entry.name));
        std::set<std::tuple<QString, QDate, QStringList>> former;
        for (const PatientEntry& entry : formerIdentities(clinic))
            for (const QString& code : {folded(entry.code), QString()})
                former.emplace(code, entry.born, nameParts(entry.name));
        // Those with an ID go first, so that none of theirs is handed to someone without.
        auto rows = list.rows;
        std::ranges::stable_partition(rows, [](const PatientList::Row& row) { return !row.patient.code.isEmpty(); });
        for (PatientList::Row& row : rows) {
            progress.report(1.0 * (result.added + result.known) / sizeOf(rows));
            Patient& patient = row.patient;
            const bool isNewPerson = people.emplace(patient.born, nameParts(patient.name)).second;
            bool isKnown = patient.code.isEmpty() && !isNewPerson;
            if (const Id holder = patientWithCode(clinic, patient.code)) {
                const Patient other = loadPatient(clinic, holder);
                isKnown = other.born == patient.born && nameParts(other.name) == nameParts(patient.name);
            }
            isKnown |= former.contains({folded(patient.code), patient.born, nameParts(patient.name)});
            ++(isKnown ? result.known : result.added);
            patient.code = patient.code.isEmpty() ? unusedPatientCode(clinic) : patient.code;
            if (!isKnown)
                atLine(list.fileName, row.line, [&] { savePatient(clinic, patient); });
        }
    });
    result.likelyDuplicates = sizeOf(duplicatePairs(clinic));
    return result;
}

} // namespace nico
