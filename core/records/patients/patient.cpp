#include "core/records/patients/patient.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/patients/medicines.h"

namespace nico {
namespace {

constexpr int oldestAge = 120;
/// It may gather the notes of several attempts.
constexpr int longestPatientNote = 10 * longestNote;

} // namespace

int Patient::ageOn(QDate date) const
{
    const bool hadBirthday = std::pair(date.month(), date.day()) >= std::pair(born.month(), born.day());
    return date.year() - born.year() - (hadBirthday ? 0 : 1);
}

void Patient::requireAliveOn(QDate day) const
{
    if (day < born)
        fail(ErrorKind::BadInput, tr("%1 is before the patient was born. Nothing was stored.").arg(formatDate(day)));
    if (died.isValid() && day > died)
        fail(ErrorKind::BadInput, tr("The patient died on %1. Nothing was stored.").arg(formatDate(died)));
}

Patient checkedPatient(Patient patient)
{
    patient.code = checkedText(patient.code.simplified(), tr("The ID"), longestLine);
    patient.name = checkedText(patient.name.simplified(), tr("The name"), longestLine);
    patient.phone = checkedText(patient.phone, tr("The phone number"), longestLine, false);
    patient.email = checkedText(patient.email, tr("The email address"), longestLine, false);
    patient.address = checkedText(patient.address, tr("The address"), longestLine, false);
    patient.doctor = checkedText(patient.doctor, tr("The doctor"), longestLine, false);
    patient.medicines = checkedText(medicinesIn(patient.medicines), tr("The list of medicines"), longestNote, false);
    patient.site = checkedText(patient.site.simplified(), tr("Site"), longestLine, false);
    patient.note = checkedText(patient.note, tr("The note"), longestPatientNote, false);
    patient.pregnantSince = patient.pregnant ? patient.pregnantSince : QDate();
    if (patient.pregnantSince > today())
        fail(ErrorKind::BadInput, tr("%1 is in the future.").arg(formatDate(patient.pregnantSince)));
    if (!patient.born.isValid() || patient.born > today() || patient.ageOn(today()) > oldestAge)
        fail(ErrorKind::BadInput, tr("The birth date must lie in the past %1 years.").arg(oldestAge));

    return patient;
}

QString notesJoined(const QString& note, const QString& more)
{
    return note.contains(more) ? note : (note + u'\n' + more).trimmed();
}

Sex parseSex(const QString& text)
{
    const QString word = folded(text);
    return word == u"f" ? Sex::Female : word == u"m" ? Sex::Male : parseName<Sex>(word, ErrorKind::BadInput);
}

QString labelOf(Sex sex)
{
    return PerValue<Sex, QString>{{tr("Female"), tr("Male"), tr("Other"), tr("Not recorded")}}[sex];
}

} // namespace nico
