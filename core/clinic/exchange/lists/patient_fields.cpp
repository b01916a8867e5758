#include "core/clinic/exchange/lists/list_fields.h"
#include "core/records/patients/patient.h"
#include "core/table/import/field_cells.h"

#include <QRegularExpression>

namespace nico {
namespace {

using Weight = ImportField::Weight;

ImportField textField(const QString& key, const QString& label, const char* headings, int traits = 0)
{
    return {.key = key, .label = label, .headings = {headings}, .traits = traits | ImportField::HasNoMissingCodes};
}

ImportField codeField(const QString& key, const QString& label, const char* headings, Weight weight,
                      std::vector<Meaning> meanings)
{
    return {.key = key,
            .label = label,
            .headings = {headings},
            .type = ImportField::Type::Code,
            .weight = weight,
            .meanings = std::move(meanings)};
}

template <class Enum>
Meaning meaningOf(Enum value, const char* words)
{
    return {qtNameOf(value), labelOf(value), words};
}

ImportField sexField()
{
    ImportField field = codeField(u"sex"_s, tr("Sex"), QT_TR_NOOP("sex, gender; birth, f"), Weight::Minor,
                                  {meaningOf(Sex::Female, QT_TR_NOOP("female, f, woman")),
                                   meaningOf(Sex::Male, QT_TR_NOOP("male, m, man")),
                                   meaningOf(Sex::Other, QT_TR_NOOP("other, x, non-binary"))});
    field.headings.push_back("m/f, f/m");
    return field;
}

ImportField consentField(const QString& key, const QString& label, const char* headings)
{
    ImportField field = codeField(key, label, headings, Weight::Useful, noAndYes());
    field.traits = ImportField::NeverGuessed;
    return field;
}

bool looksLikePhoneNumber(const QString& cell)
{
    static const QRegularExpression pattern(uR"(^[+0(][\d ()./-]{7,}$)"_s);
    return cell.contains(pattern) && !looksLikeDate(cell);
}

// Translators: the headings and the coded values of a patient list, here and below.
ImportField idField()
{
    ImportField field = textField(
        u"id"_s, tr("ID"),
        QT_TR_NOOP("id, mrn, nhs, identifier, number, code, reference, ref, no, nr; record, hospital, hosp, person"),
        ImportField::FoundByMention);
    field.weight = Weight::Useful;
    field.looksLike = [](const QString& cell) {
        static const QRegularExpression pattern(uR"(^[A-Za-z-]*\d{3}[\w -]*$)"_s);
        return cell.contains(pattern) && !looksLikeDate(cell) && !looksLikePhoneNumber(cell);
    };
    field.allowsHeading = [](const QString& heading) {
        static const Vocabulary other(QT_TR_NOOP("post, postal, zip, house, room, phone, telephone, mobile"));
        return !other.isMentionedIn(heading);
    };
    return field;
}

ImportField phoneField()
{
    ImportField field =
        textField(u"phone"_s, tr("Phone"),
                  QT_TR_NOOP("phone, telephone, mobile, tel, cell, contact; number, no, home, main, preferred, #"),
                  ImportField::TakesSeveral);
    field.weight = Weight::Useful;
    // "Contact" heads permission to use a number as often as the number.
    field.allowsCell = [](const QString& cell) {
        return std::ranges::count_if(cell, [](QChar one) { return one.isDigit(); }) > 2;
    };
    field.looksLike = looksLikePhoneNumber;
    return field;
}

} // namespace

const Vocabulary& wordsForDead()
{
    static const Vocabulary words(QT_TR_NOOP("died, dead, deceased, rip, passed away; patient, client, has, #"));
    return words;
}

std::vector<ImportField> patientFields()
{
    return {
        idField(),
        textField(u"name"_s, tr("Name"), QT_TR_NOOP("name, patient, client; full")),
        textField(u"first-name"_s, tr("First name"), QT_TR_NOOP("first, given, forename, forenames; name, names")),
        textField(u"last-name"_s, tr("Surname"), QT_TR_NOOP("surname, last, family; name")),
        {.key = u"born"_s,
         .label = tr("Birth date"),
         .headings = {QT_TR_NOOP("born, birth, dob, birthday; date, on")},
         .type = ImportField::Type::Date,
         .weight = Weight::Grave},
        {.key = u"died"_s,
         .label = tr("Date of death"),
         .headings = {QT_TR_NOOP("died, death, dod, deceased, dead; date, on, is, flag")},
         .type = ImportField::Type::Date,
         .weight = Weight::Grave,
         .traits = ImportField::TakesSeveral,
         .allowsCell = [](const QString&) { return true; }},
        sexField(),
        phoneField(),
        textField(u"email"_s, tr("Email"), QT_TR_NOOP("email, mail; address")),
        textField(u"address"_s, tr("Address"),
                  QT_TR_NOOP("address, street, town, city, postcode, zip; home, postal, line, code, #"),
                  ImportField::TakesSeveral),
        textField(u"doctor"_s, tr("Doctor"), QT_TR_NOOP("doctor, gp, physician; name, usual, registered, family")),
        textField(u"medicines"_s, tr("Other medicines"),
                  QT_TR_NOOP("medicines, medicine, medication, medications, meds, drugs; other, current, regular, #"),
                  ImportField::TakesSeveral),
        // "No" under "smoker" does not say whether they ever smoked.
        codeField(u"smoking"_s, tr("Smoking"), QT_TR_NOOP("smoking, smoker, smokes; status, current"), Weight::Minor,
                  {meaningOf(Smoking::Current,
                             QT_TR_NOOP("current, smoker, smokes, daily, yes, y; cigarette, tobacco, every, some, "
                                        "day, light, moderate, heavy, occasional")),
                   meaningOf(Smoking::Former, QT_TR_NOOP("former, ex, stopped, quit; smoker, cigarette, has, smoking")),
                   meaningOf(Smoking::Never, QT_TR_NOOP("never; smoker, smoked, tobacco")),
                   meaningOf(Smoking::Unknown, QT_TR_NOOP("no, n, non-smoker"))}),
        codeField(u"pregnant"_s, tr("Pregnant"), QT_TR_NOOP("pregnant, pregnancy; is, status"), Weight::Useful,
                  noAndYes()),
        consentField(u"contact-consent"_s, tr("May be contacted"),
                     QT_TR_NOOP("consent, consents, consented, contact, contacted")),
        consentField(u"research-consent"_s, tr("Research consent"),
                     QT_TR_NOOP("consent, consents, consented, research")),
        textField(u"site"_s, tr("Site"), QT_TR_NOOP("site, clinic, venue, location, centre, center; name")),
        textField(u"notes"_s, tr("Note"), QT_TR_NOOP("notes, note, comments, comment, remarks; #"),
                  ImportField::TakesSeveral)};
}

} // namespace nico
