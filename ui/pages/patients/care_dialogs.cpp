#include "ui/pages/patients/care_dialogs.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/attempts.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/commands/patients.h"
#include "core/records/care/quit_dates.h"
#include "ui/pages/patients/correction_dialogs.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/letterhead.h"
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
    /// Shown only for a quit date that had passed when it was entered.
    QComboBox* origin;

    AttemptFields(FormDialog& dialog, const std::vector<User>& users, const Attempt& attempt)
        : aids(dialog.add(tr("Aids"), new AidsField(attempt.aids))),
          tobacco(dialog.add(tr("Tobacco"), enumBox("tobacco", attempt.tobacco))),
          clinician(dialog.add(tr("Clinician"), comboBox("clinician"))),
          origin(dialog.add(tr("How it began"), enumBox("origin", attempt.origin)))
    {
        for (const User& user : users)
            if (!user.removed || user.id == attempt.clinician)
                clinician->addItem(user.name, user.id);
        clinician->setCurrentIndex(clinician->findData(attempt.clinician));
    }

    [[nodiscard]] AttemptDetails read() const
    {
        if (origin->isVisible() && origin->currentIndex() < 0)
            fail(ErrorKind::BadInput, tr("%1 must be filled in.").arg(tr("How it began")));
        return {.aids = aids->aids(),
                .tobacco = chosenIn<Tobacco>(tobacco),
                .clinician = clinician->currentData().toLongLong(),
                .origin = origin->isVisible() ? std::optional(chosenIn<Origin>(origin)) : std::nullopt};
    }
};

void editAttemptOf(QWidget* parent, Desk& desk, const PatientChart& chart, const Attempt& attempt)
{
    FormDialog dialog(parent, "attemptDialog", tr("Correct the quit attempt"), tr("Save"));
    dialog.setSubtitle(namedPatientLine(chart.record.patient));
    dialog.add(label(tr("This is for mistakes. After a relapse, set a new quit date instead."), Tone::Muted));
    const QLineEdit* date = dialog.add(tr("Quit date"), quitDateEdit(attempt.quitDate));
    const AttemptFields fields(dialog, chart.users, attempt);
    dialog.setRowVisible(fields.origin, attempt.origin != Origin::ByItsDates ||
                                            attempt.quitDate.daysTo(attempt.setOn) > daysToFirstContact);
    const QCheckBox* pregnant = dialog.add({}, checkBox(tr("Pregnant"), "pregnant", attempt.pregnant));
    const QLineEdit* movedAway = dialog.add(
        tr("Moved away on"), lineEdit("movedAway", formatDate(attempt.movedAway), tr("Only if they cannot be traced")));
    QCheckBox* keepsImported = dialog.add({}, checkBox(tr("Keep its imported outcomes"), "keepsImported", true));
    dialog.setRowVisible(keepsImported, !attempt.imported.empty());
    const auto takeBack = [&] {
        if (askToVoid(&dialog, desk, attempt.patient, tr("Quit attempt of %1").arg(formatDate(attempt.quitDate)), {},
                      [&](Clinic& clinic, const QString& reason) { voidAttempt(clinic, attempt, reason); }))
            dialog.done(QDialog::Accepted);
    };
    dialog.add(
        holding(row({button(tr("It was entered by mistake…"), "voidAttempt", takeBack, ButtonKind::Link), stretch})));
    dialog.run([&] {
        Attempt corrected = attempt;
        corrected.quitDate = parseDate(withYear(date->text()));
        fields.read().applyTo(corrected);
        corrected.pregnant = pregnant->isChecked();
        corrected.imported = keepsImported->isChecked() ? attempt.imported : ImportedOutcomes();
        corrected.movedAway = movedAway->text().trimmed().isEmpty() ? QDate() : parseDate(movedAway->text());
        desk.run(&dialog, [&](Clinic& clinic) { correctAttempt(clinic, corrected); });
    });
    offerFollowUpsSince(parent, desk, chart.record);
}

} // namespace

bool takeIntake(QWidget* parent, Desk& desk, Id patient)
{
    const PatientRecord record = desk.fetchChart(parent, patient).record;
    FormDialog dialog(parent, "intakeDialog", tr("Intake of %1").arg(record.patient.name), tr("Save"));
    dialog.setSubtitle(patientLine(record.patient));
    Answers before = record.intakeOn(today()) ? record.intakeOn(today())->answers : Answers();
    const auto questions = intakeQuestions();
    std::map<QString, std::function<QString()>> fields;
    for (const Question& question : questions) {
        if (fields.size() == questions.size() / 2)
            dialog.nextColumn();
        fields[question.key] = addQuestion(dialog, question, before[question.key]);
    }
    const QLineEdit* date = dialog.add(tr("Taken on"), lineEdit("date", formatDate(today())));
    return dialog.run([&] {
        Intake intake{.patient = patient, .taken = now()};
        intake.taken.setDate(parseDate(withYear(date->text(), Tense::Past)));
        for (const auto& [key, read] : fields)
            intake.answers[key] = read();
        desk.run(&dialog, [&](Clinic& clinic) { addIntake(clinic, intake); });
    });
}

QLineEdit* quitDateEdit(QDate date)
{
    return lineEdit("quitDate", formatDate(date), tr("such as %1").arg(formatDate(today().addDays(14))));
}

void askForQuitDate(QWidget* parent, Desk& desk, Id patient)
{
    const PatientChart chart = desk.fetchChart(parent, patient);
    const Episode* current = chart.record.episodeOn(today());
    Attempt shown = current ? current->attempt : Attempt();
    shown.clinician = current && shown.quitDate >= today() ? shown.clinician : chart.clinic.user.id;

    FormDialog dialog(parent, "quitDateDialog", tr("Quit date"), tr("Save"));
    dialog.setSubtitle(namedPatientLine(chart.record.patient));
    const QLineEdit* date = dialog.add(tr("Quit date"), quitDateEdit({}));
    const AttemptFields fields(dialog, chart.users, shown);
    fields.origin->setPlaceholderText(tr("Choose…"));
    fields.origin->setCurrentIndex(-1);
    const auto showOrigin = [&] {
        const auto typed = readDate(withYear(date->text()));
        const QDate day = typed ? typed->dayFirst : QDate();
        dialog.setRowVisible(fields.origin, day.isValid() && day.daysTo(today()) > daysToFirstContact &&
                                                newAgreement(chart.record, day, {}, 0).origin == Origin::EnteredLate);
    };
    QObject::connect(date, &QLineEdit::textChanged, &dialog, showOrigin);
    showOrigin();
    dialog.run([&] {
        desk.run(&dialog, [&, quitDate = parseDate(withYear(date->text())), details = fields.read()](Clinic& clinic) {
            setQuitDate(clinic, patient, quitDate, {}, details);
        });
    });
    offerFollowUpsSince(parent, desk, chart.record);
}

void editAttempt(QWidget* parent, Desk& desk, Id patient)
{
    const PatientChart chart = desk.fetchChart(parent, patient);
    if (chart.record.episodes.empty())
        fail(ErrorKind::BadInput, tr("This patient has no quit date."));
    const auto& episodes = chart.record.episodes;
    if (episodes.size() == 1)
        return editAttemptOf(parent, desk, chart, episodes.front().attempt);
    FormDialog dialog(parent, "whichAttemptDialog", tr("Which quit attempt?"), tr("Go on"));
    dialog.setSubtitle(namedPatientLine(chart.record.patient));
    dialog.letCancelFreely();
    QComboBox* which = dialog.add(tr("Quit date"), comboBox("attempt"));
    for (const Episode& episode : episodes)
        which->addItem(formatDate(episode.attempt.quitDate));
    which->setCurrentIndex(which->count() - 1);
    if (dialog.run([] {}))
        editAttemptOf(parent, desk, chart, episodes[which->currentIndex()].attempt);
}

QLineEdit* addAppointmentField(FormDialog& dialog, const Appointment* booked)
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
    const PatientRecord record = desk.fetchChart(parent, patient).record;
    const Appointment* booked = record.bookedAppointment();
    FormDialog dialog(parent, "appointmentDialog", tr("Appointment for %1").arg(record.patient.name), tr("Book"));
    dialog.setSubtitle(patientLine(record.patient));
    const QLineEdit* due = addAppointmentField(dialog, booked);
    const auto takeOff = [&] {
        desk.run(&dialog, [&](Clinic& clinic) { closeAppointment(clinic, *booked); });
        dialog.done(QDialog::Accepted);
    };
    if (booked)
        dialog.add(holding(row({button(tr("Take %1 off the list, and book nothing").arg(formatMoment(booked->due)),
                                       "dropAppointment", takeOff, ButtonKind::Link),
                                stretch})));
    dialog.run([&] {
        desk.run(&dialog, [&, when = parseMoment(withYear(due->text()))](Clinic& clinic) {
            bookAppointment(clinic, patient, when);
        });
    });
}

void askToLogCall(QWidget* parent, Desk& desk, Id patient)
{
    const Patient person = desk.fetchChart(parent, patient).record.patient;
    FormDialog dialog(parent, "callDialog", tr("Call to %1").arg(person.name), tr("Save"));
    dialog.setSubtitle(patientLine(person));
    dialog.add(tr("Phone"), label(person.phone.isEmpty() ? tr("Not recorded") : person.phone));
    const QComboBox* result = dialog.add(tr("Result"), enumBox("result", Call::Result::NoAnswer));
    const QLineEdit* note = dialog.add(tr("Note"), lineEdit("note"));
    dialog.add(label(tr("To count a call as a follow-up, enter it as a visit by phone."), Tone::Muted));
    dialog.run([&] {
        const Call call{
            .patient = patient, .made = now(), .result = chosenIn<Call::Result>(result), .note = note->text()};
        desk.run(&dialog, [&](Clinic& clinic) { logCall(clinic, call); });
    });
}

} // namespace nico
