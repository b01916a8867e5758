#include "ui/pages/patients/care_dialogs.h"

#include "core/base/text/dates.h"
#include "core/records/care/care.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/contacts.h"
#include "core/store/rows/intakes.h"
#include "core/store/rows/patients.h"
#include "core/store/vault/users.h"
#include "ui/widgets/choice.h"
#include "ui/widgets/form_dialog.h"

namespace nico {
namespace {

/// Returns what reads the answer.
std::function<QString()> addQuestion(FormDialog& dialog, const Question& question, const QString& code)
{
    const QByteArray name = question.key.toUtf8();
    if (question.choices.empty())
        return
            [field = dialog.add(question.field.name, lineEdit(name, code.isEmpty() ? code : question.labelFor(code)))] {
                return field->text();
            };
    if (question.choices.size() == 2)
        return [field = dialog.add(question.field.name, noOrYes(name, parseYesNo(code)))] {
            return typedText(field->value<int>());
        };
    QComboBox* field = dialog.add(question.field.name, comboBox(name, {tr("Not answered")}));
    for (const auto& choice : question.choices)
        field->addItem(choice.label, choice.code);
    field->setCurrentIndex(std::max(field->findData(code), 0));
    return [field] { return field->currentData().toString(); };
}

/// The fields that a new attempt and a correction share.
struct AttemptFields {
    AidsField* aids;
    QComboBox* tobacco;
    QComboBox* clinician;

    AttemptFields(FormDialog& dialog, Clinic& clinic, const Attempt& attempt)
        : aids(dialog.add(tr("Aids"), new AidsField(attempt.aids))),
          tobacco(dialog.add(tr("Tobacco"), enumBox("tobacco", attempt.tobacco))),
          clinician(dialog.add(tr("Clinician"), comboBox("clinician")))
    {
        for (const User& user : usersOf(clinic))
            if (!user.removed || user.id == attempt.clinician)
                clinician->addItem(user.name, user.id);
        clinician->setCurrentIndex(clinician->findData(attempt.clinician));
    }

    void readInto(Attempt& attempt) const
    {
        attempt.aids = aids->aids();
        attempt.tobacco = chosenIn<Tobacco>(tobacco);
        attempt.clinician = clinician->currentData().toLongLong();
    }
};

} // namespace

bool takeIntake(QWidget* parent, Desk& desk, const Patient& patient)
{
    FormDialog dialog(parent, "intakeDialog", tr("Intake of %1").arg(patient.name), tr("Save"));
    Answers before = intakeOn(desk.clinic(), patient.id, today()).value_or(Intake()).answers;
    const auto questions = intakeQuestions();
    std::map<QString, std::function<QString()>> fields;
    for (const Question& question : questions) {
        if (fields.size() == questions.size() / 2)
            dialog.nextColumn();
        fields[question.key] = addQuestion(dialog, question, before[question.key]);
    }
    const bool saved = dialog.run([&] {
        Intake intake{0, patient.id, now()};
        for (const auto& [key, read] : fields)
            intake.answers[key] = read();
        recordIntake(desk.clinic(), intake);
    });
    if (saved)
        emit desk.changed();
    return saved;
}

QString withYear(const QString& typed)
{
    static const QRegularExpression time(uR"([ ,]+\d\d?:\d\d.*$)"_s);
    const QString day = QString(typed).remove(time);
    for (const int year : {today().year(), today().year() + 1, today().year() - 1}) {
        const QString whole = u"%1 %2"_s.arg(day).arg(year);
        const auto read = readDate(whole);
        if (read && std::abs(today().daysTo(read->dayFirst.isValid() ? read->dayFirst : read->monthFirst)) <= 183)
            return whole + typed.mid(day.size());
    }
    return typed;
}

QLineEdit* quitDateEdit(QDate date)
{
    return lineEdit("quitDate", formatDate(date), tr("such as %1").arg(formatDate(today().addDays(14))));
}

QDate checkedQuitDate(QWidget* parent, const std::optional<Episode>& current, const QString& typed, QDate day)
{
    const QDate date = parseDate(withYear(typed));
    if (current && current->attempt.quitDate == date)
        return date;
    const bool isAgreed =
        (date >= day ||
         confirm(parent,
                 tr("%1 is in the past. Has the patient been trying not to smoke since then?").arg(formatDate(date)),
                 tr("Yes"))) &&
        (!current || current->attempt.isMovedOn(day) || date < current->attempt.quitDate ||
         confirm(parent,
                 tr("This begins a new quit attempt. The one of %1 then counts as not quit at the follow-ups that it "
                    "has not had.")
                     .arg(formatDate(current->attempt.quitDate)),
                 tr("Begin a new attempt")));
    if (!isAgreed)
        fail(ErrorKind::BadInput, tr("Correct the quit date, or cancel."));
    return date;
}

void askForQuitDate(QWidget* parent, Desk& desk, Id patient)
{
    Clinic& clinic = desk.clinic();
    const auto current = episodeOn(clinic, patient, today());
    Attempt shown = current ? current->attempt : Attempt();
    shown.clinician = current && shown.isMovedOn(today()) ? shown.clinician : clinic.userId();
    FormDialog dialog(parent, "quitDateDialog", tr("Quit date"), tr("Save"));
    const QLineEdit* date = dialog.add(tr("Quit date"), quitDateEdit({}));
    const AttemptFields fields(dialog, clinic, shown);
    if (dialog.run([&] {
            const QDate quitDate = checkedQuitDate(&dialog, current, date->text(), today());
            clinic.transact([&] {
                Attempt attempt = agreeQuitDate(clinic, patient, quitDate, today());
                fields.readInto(attempt);
                correctAttempt(clinic, attempt);
            });
        }))
        emit desk.changed();
}

void editAttempt(QWidget* parent, Desk& desk, Id patient)
{
    Attempt attempt = episodesOf(desk.clinic(), patient).back().attempt;
    FormDialog dialog(parent, "attemptDialog", tr("Correct the quit attempt"), tr("Save"));
    dialog.add(label(tr("This is for mistakes. After a relapse, set a new quit date instead."), Tone::Muted));
    const QLineEdit* date = dialog.add(tr("Quit date"), quitDateEdit(attempt.quitDate));
    const AttemptFields fields(dialog, desk.clinic(), attempt);
    const QCheckBox* pregnant = dialog.add({}, checkBox(tr("Pregnant"), "pregnant", attempt.pregnant));
    const Choice* departure =
        dialog.add(tr("Has left"), (new Choice("departure", allLabelsOf<Departure>()))->with(attempt.departure));
    const QLineEdit* departed = dialog.add(tr("Left on"), lineEdit("departed", formatDate(attempt.departed)));
    const auto askToVoid = [&] {
        if (askForText(&dialog, tr("Void the quit attempt"),
                       tr("It stays on file with your reason, and no longer counts in the service's figures."),
                       tr("Reason"), tr("Void"),
                       [&](const QString& reason) { voidAttempt(desk.clinic(), attempt, reason); }))
            dialog.done(QDialog::Accepted);
    };
    dialog.add(
        holding(row({button(tr("It was entered by mistake…"), "voidAttempt", askToVoid, ButtonKind::Link), stretch})));
    if (dialog.run([&] {
            attempt.quitDate = parseDate(date->text());
            fields.readInto(attempt);
            attempt.pregnant = pregnant->isChecked();
            attempt.departure = departure->value<Departure>();
            attempt.departed = !attempt.departure                     ? QDate()
                               : departed->text().trimmed().isEmpty() ? today()
                                                                      : parseDate(departed->text());
            correctAttempt(desk.clinic(), attempt);
        }))
        emit desk.changed();
}

QLineEdit* addAppointmentField(FormDialog& dialog, const std::optional<Appointment>& booked)
{
    const QTime usual = booked ? booked->due.time() : QTime(now().time().hour(), now().time().minute() / 15 * 15);
    QLineEdit* field = dialog.add(
        tr("Next appointment"),
        lineEdit("appointment", booked && booked->due.date() > today() ? formatMoment(booked->due) : QString(),
                 tr("such as %1").arg(formatMoment({today().addDays(7), usual}))));
    auto* gaps = row({}, 16);
    for (const auto& [weeks, text] : {std::pair(1, tr("In a week")), {2, tr("In 2 weeks")}, {4, tr("In 4 weeks")}})
        gaps->addWidget(button(
            text, qPrintable(u"in%1Weeks"_s.arg(weeks)),
            [field, usual, days = 7 * weeks] {
                field->setText(formatMoment({today().addDays(days), usual}));
            },
            ButtonKind::Link));
    gaps->addStretch();
    dialog.add({}, holding(gaps));
    return field;
}

void askForAppointment(QWidget* parent, Desk& desk, Id patient)
{
    const auto booked = bookedAppointment(desk.clinic(), patient);
    FormDialog dialog(parent, "appointmentDialog",
                      tr("Appointment for %1").arg(loadPatient(desk.clinic(), patient).name), tr("Book"));
    const QLineEdit* due = addAppointmentField(dialog, booked);
    const auto takeOff = [&] {
        closeAppointment(desk.clinic(), patient);
        dialog.done(QDialog::Accepted);
    };
    if (booked)
        dialog.add(holding(row({button(tr("Take %1 off the list, and book nothing").arg(formatMoment(booked->due)),
                                       "dropAppointment", takeOff, ButtonKind::Link),
                                stretch})));
    if (dialog.run([&] { bookAppointment(desk.clinic(), patient, parseMoment(withYear(due->text()))); }))
        emit desk.changed();
}

void askToLogCall(QWidget* parent, Desk& desk, Id patient)
{
    const Patient person = loadPatient(desk.clinic(), patient);
    FormDialog dialog(parent, "callDialog", tr("Call to %1").arg(person.name), tr("Save"));
    dialog.add(tr("Phone"), label(person.phone.isEmpty() ? tr("Not recorded") : person.phone));
    const QComboBox* result = dialog.add(tr("Result"), enumBox("result", Call::Result::NoAnswer));
    const QLineEdit* note = dialog.add(tr("Note"), lineEdit("note"));
    dialog.add(label(tr("To count a call as a follow-up, enter it as a visit by phone."), Tone::Muted));
    if (dialog.run([&] { logCall(desk.clinic(), {patient, now(), chosenIn<Call::Result>(result), note->text()}); }))
        emit desk.changed();
}

} // namespace nico
