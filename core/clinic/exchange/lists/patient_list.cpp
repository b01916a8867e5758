#include "core/clinic/exchange/lists/patient_list.h"

#include "core/clinic/exchange/lists/list_fields.h"
#include "core/clinic/exchange/lists/listed_care.h"
#include "core/records/patients/duplicates.h"

#include <QRegularExpression>

namespace nico {
namespace {

/// An ID or a phone number, which a spreadsheet may have taken for a quantity.
QString digitsIn(const FieldCells& field, int row)
{
    static const QRegularExpression rounded(uR"(\b\d[.,]\d+E\+\d+\b)"_s), wholeNumber(uR"(^(\d+)[.,]0$)"_s);
    QString text = field.text(row);
    if (text.contains(rounded))
        field.refuse(
            row, tr("a spreadsheet has rounded this long number. Format its column as text, and save the file again."));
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

/// Throws if any cell says that they have died, and none says when.
QDate deathIn(const MappedTable& table, int row, const std::vector<int>& otherColumns)
{
    const FieldCells& died = table[u"died"];
    const QString noDate =
        tr("the patient has died, and no column of dates says when. Add one headed \"Died\", or leave them out.");
    std::optional<int> saysSo;
    for (int part = 0; part < sizeOf(died.columns()); ++part) {
        // Translators: how a column of deaths says that someone lives.
        static const Vocabulary alive(QT_TR_NOOP("no, n, false, 0, alive, living, active"));
        const QString text = died.text(row, part);
        if (parseYesNo(text) == true || (wordsForDead().covers(text) && !looksLikeDate(text)))
            saysSo = part;
        else if (!text.isEmpty() && !alive.covers(text))
            return died.date(row, part);
    }
    if (saysSo)
        died.refuse(row, noDate, *saysSo);
    for (const int column : otherColumns)
        if (const QString text = toQt(table.cells.column(column)[row]); !text.isEmpty() && wordsForDead().covers(text))
            fail(ErrorKind::BadInput, tr("\"%1\" under \"%2\": %3").arg(text, table.cells.names[column], noDate));
    return {};
}

Patient patientIn(const MappedTable& table, int row, const std::vector<int>& otherColumns)
{
    const auto text = [&](QStringView key) { return table[key].text(row); };
    const auto isSo = [&](QStringView key) { return table[key].code<bool>(row) == true; };
    if (text(u"born").isEmpty())
        fail(ErrorKind::BadInput, tr("%1 must be filled in.").arg(tr("The birth date")));
    // A caseload says that she was pregnant at that attempt, which may be years ago.
    constexpr int longestPregnancyDays = 280;
    const QDate quitDate = table[u"quit-date"].date(row);
    Patient patient{.code = u"-"_s,
                    .name = joinedName(table[u"first-name"].written(row), table[u"name"].written(row),
                                       table[u"last-name"].written(row)),
                    .born = table[u"born"].date(row),
                    .sex = table[u"sex"].code<Sex>(row).value_or(Sex::Unknown),
                    .pregnant = isSo(u"pregnant") && quitDate.daysTo(today()) <= longestPregnancyDays,
                    .died = deathIn(table, row, otherColumns),
                    .phone = digitsIn(table[u"phone"], row),
                    .email = text(u"email"),
                    .address = text(u"address"),
                    .allowsContact = isSo(u"contact-consent"),
                    .researchConsent = isSo(u"research-consent"),
                    .doctor = text(u"doctor"),
                    .medicines = text(u"medicines"),
                    .site = text(u"site"),
                    .note = text(u"notes")};
    patient = checkedPatient(patient);
    if (patient.died.isValid() && (patient.died < patient.born || patient.died > today()))
        fail(ErrorKind::BadInput, tr("The day of death must lie between the birth and today."));
    patient.smoking.set(table[u"smoking"].code<Smoking>(row).value_or(Smoking::Unknown),
                        patient.died.isValid() ? patient.died : today());
    // One without an ID gets it when they are imported.
    patient.code = checkedText(digitsIn(table[u"id"], row).simplified(), tr("The ID"), longestLine, false);
    return patient;
}

/// A first row with words for all its dates looks like a row of units. But none of those has a person's name.
void listPeopleTakenForUnits(MappedTable& table)
{
    const CellTable& cells = table.cells;
    for (const int row : cells.unitRows) {
        QStringList words;
        for (const QStringView key : {u"name", u"first-name", u"last-name"})
            for (const int column : table[key].columns())
                if (const QString cell = toQt(cells.grid.cell(row, cells.columns[column]));
                    !headingsOf(table[key].field()).isMentionedIn(cell))
                    words << wordsIn(cell);
        words.removeDuplicates();
        if (words.size() > 1)
            table.refuseLine(cells.grid.line(row), tr("It has no date of birth that can be read."));
    }
}

/// Beside an outcome, a bare "CO" could be that of the first visit or of the follow-up.
void doubtBareCo(MappedTable& table)
{
    const FieldCells& co = table[coKey(0)];
    const int weeks = followUpWeeks.front();
    if (co && !co.isChosen() && table[outcomeKey(weeks)] && !table[coKey(weeks)] &&
        !wordsForBaseline().isMentionedIn(co.heading()))
        table.doubt(ImportField::Weight::Grave,
                    tr("Say whether \"%1\" was measured at first, or at 4 weeks (--map co=%2 | --map co-4=%2).")
                        .arg(co.heading(), asArgument(co.heading())),
                    co.heading());
}

void preview(MappedTable& table, const std::vector<PatientList::Row>& rows)
{
    using Row = PatientList::Row;
    std::vector<std::pair<QString, std::function<QString(const Row&)>>> shown;
    const auto show = [&](QStringView key, const std::function<QString(const Row&)>& value) {
        if (table[key] || key == u"name")
            shown.emplace_back(table[key].field().label, value);
    };
    const auto showText = [&](QStringView key, QString Patient::*field) {
        show(key, [field](const Row& row) { return row.patient.*field; });
    };
    const auto showFlag = [&](QStringView key, bool Patient::*field) {
        show(key, [field](const Row& row) { return yesOrNo(row.patient.*field); });
    };
    showText(u"id", &Patient::code);
    showText(u"name", &Patient::name);
    show(u"born", [](const Row& row) { return formatDate(row.patient.born); });
    show(u"died", [](const Row& row) { return formatDate(row.patient.died); });
    show(u"sex", [](const Row& row) { return labelOf(row.patient.sex); });
    show(u"quit-date",
         [](const Row& row) { return row.care.attempt ? formatDate(row.care.attempt->quitDate) : QString(); });
    show(u"aids", [](const Row& row) { return row.care.attempt ? labelOf(row.care.attempt->aids) : QString(); });
    for (const int weeks : {0, followUpWeeks[0], followUpWeeks[1], followUpWeeks[2], followUpWeeks[3]}) {
        if (weeks > 0)
            show(outcomeKey(weeks), [weeks](const Row& row) {
                const auto& attempt = row.care.attempt;
                return attempt && attempt->imported.contains(weeks) ? labelOf(attempt->imported.at(weeks).outcome)
                                                                    : QString();
            });
        show(coKey(weeks), [weeks](const Row& row) {
            return row.care.coReadings.contains(weeks) ? typedText(row.care.coReadings.at(weeks).co) : QString();
        });
    }
    show(u"ftnd", [](const Row& row) { return row.care.ftnd ? typedText(row.care.ftnd->total()) : QString(); });
    show(u"adviser", [](const Row& row) { return row.care.adviser; });
    show(u"appointment", [](const Row& row) { return formatMoment(row.care.appointment); });
    show(u"smoking", [](const Row& row) { return labelOf(row.patient.smoking.on(today())); });
    showFlag(u"pregnant", &Patient::pregnant);
    showFlag(u"contact-consent", &Patient::allowsContact);
    showFlag(u"research-consent", &Patient::researchConsent);
    for (const auto& [key, field] : {std::pair(u"site", &Patient::site),
                                     {u"phone", &Patient::phone},
                                     {u"email", &Patient::email},
                                     {u"address", &Patient::address},
                                     {u"doctor", &Patient::doctor},
                                     {u"medicines", &Patient::medicines},
                                     {u"notes", &Patient::note}})
        showText(key, field);

    QStringList header;
    for (const auto& [caption, value] : shown)
        header << caption;
    table.preview(header, sizeOf(rows), [&](int row) {
        QStringList cells;
        for (const auto& [caption, value] : shown)
            cells << value(rows[row]).simplified();
        return cells;
    });
}

PatientList readList(MappedTable& table, const OutcomeRules& rules)
{
    if (table.rows() > maxImportedPatients)
        fail(ErrorKind::BadInput, tr("A patient list has at most %1 rows.").arg(formatNumber(maxImportedPatients)));
    const bool hasName = table[u"last-name"] || table.require(u"name");
    if (!table.require(u"born") || !hasName)
        return {};
    if (!table[u"appointment"])
        table.leaveOut(u"appointment-time");
    doubtBareCo(table);
    table.settleDates();
    listPeopleTakenForUnits(table);

    std::vector<int> mayTellOfDeath = table.freeColumns();
    for (const QStringView key : {u"notes", u"smoking", u"outcome-4", u"outcome-12", u"outcome-26", u"outcome-52"})
        std::ranges::copy(table[key].columns(), std::back_inserter(mayTellOfDeath));
    PatientList list;
    table.readRows([&](int row) {
        const Patient patient = patientIn(table, row, mayTellOfDeath);
        list.rows.push_back({patient, careIn(table, row, patient, rules), table.cells.line(row)});
    });
    list.problems = table.problems();
    preview(table, list.rows);
    return list;
}

} // namespace

ImportKind patientListImport(PatientList& result, const OutcomeRules& rules)
{
    std::vector<ImportField> fields = patientFields();
    std::ranges::move(careFields(), std::back_inserter(fields));
    return {.name = u"patients"_s,
            .fields = fields,
            .badRows = ImportKind::BadRows::AskedByCommand,
            .read = [&result, rules](MappedTable& table) { result = readList(table, rules); }};
}

} // namespace nico
