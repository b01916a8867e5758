#include "ui/pages/patients/patient_dialogs.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/views/patient_list.h"
#include "ui/pages/patients/patient_finder.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/widgets/form_dialog.h"

#include <QButtonGroup>
#include <QPlainTextEdit>
#include <QRadioButton>

namespace nico {

Id editPatient(QWidget* parent, Desk& desk, const Patient& patient)
{
    const bool isNew = patient.id == 0;
    const Smoking status = isNew ? Smoking::Current : patient.smoking.on(today());
    const QDate statusSince = patient.smoking.lastChange().isValid() ? patient.smoking.lastChange() : today();
    FormDialog dialog(parent, "patientDialog", isNew ? tr("New patient") : tr("Edit patient"), tr("Save"));
    const QLineEdit* name = dialog.add(tr("Name"), lineEdit("name", patient.name));
    const QLineEdit* born =
        dialog.add(tr("Birth date"), lineEdit("born", formatDate(patient.born), tr("25 Mar 1980 or 1980-03-25")));
    const QComboBox* sex = dialog.add(tr("Sex"), comboBox("sex", allLabelsOf<Sex>(), static_cast<int>(patient.sex)));
    const QLineEdit* code =
        dialog.add(tr("ID"), lineEdit("code", isNew ? desk.fetch(parent, suggestPatientCode) : patient.code));
    QComboBox* smoking = comboBox("smoking", allLabelsOf<Smoking>(), static_cast<int>(status));
    QLineEdit* since = lineEdit("since", formatDate(statusSince));
    since->setAccessibleName(tr("Smoking status as of"));
    dialog.add(tr("Smoking"), holding(row({{smoking, 3}, {label(tr("as of"), Tone::Muted), 1}, {since, 3}})));
    QObject::connect(smoking, &QComboBox::currentIndexChanged, since, [=](int index) {
        since->setText(formatDate(index == static_cast<int>(status) ? statusSince : today()));
    });
    const QLineEdit* phone = dialog.add(tr("Phone"), lineEdit("phone", patient.phone));
    const QLineEdit* email = dialog.add(tr("Email"), lineEdit("email", patient.email));
    const QLineEdit* address = dialog.add(tr("Address"), lineEdit("address", patient.address));
    const QLineEdit* doctor = dialog.add(tr("Doctor"), lineEdit("doctor", patient.doctor, tr("Whom letters go to")));
    const QLineEdit* medicines = dialog.add(tr("Other medicines"), lineEdit("medicines", patient.medicines));
    QLineEdit* site = dialog.add(tr("Site"), lineEdit("site", patient.site));
    QPlainTextEdit* note = dialog.add(tr("Note"), named(new QPlainTextEdit(patient.note), "note"));
    note->setTabChangesFocus(true);
    note->setFixedHeight(52);
    // They come with a list, and a clinic that has none need not see them.
    dialog.setRowVisible(site, !patient.site.isEmpty());
    dialog.setRowVisible(note, !patient.note.isEmpty());
    const QCheckBox* contact = dialog.add({}, checkBox(tr("May be contacted"), "allowsContact", patient.allowsContact));
    const QCheckBox* consent = dialog.add({}, checkBox(tr("Consents to research and to training the clinic's model"),
                                                       "consent", patient.researchConsent));
    const QCheckBox* pregnant = dialog.add({}, checkBox(tr("Pregnant"), "pregnant", patient.pregnant));
    QLineEdit* pregnantSince =
        dialog.add(tr("Pregnant since"), lineEdit("pregnantSince", formatDate(patient.pregnantSince),
                                                  tr("Roughly; her readings since then are judged anew")));
    const auto showSince = [&] { dialog.setRowVisible(pregnantSince, !isNew && pregnant->isChecked()); };
    QObject::connect(pregnant, &QCheckBox::toggled, &dialog, showSince);
    showSince();
    const QCheckBox* scale2 = dialog.add(
        {}, checkBox(tr("SpO₂ scale 2: a clinician has set a target of 88–92%"), "scale2", patient.spo2Scale2));

    Id saved = 0;
    dialog.run([&] {
        Patient edited{.id = patient.id,
                       .revision = patient.revision,
                       .code = code->text(),
                       .name = name->text(),
                       .born = parseDate(checkedText(born->text(), tr("The birth date"), longestLine)),
                       .sex = chosenIn<Sex>(sex),
                       .smoking = patient.smoking,
                       .pregnant = pregnant->isChecked(),
                       .died = patient.died,
                       .phone = phone->text(),
                       .email = email->text(),
                       .address = address->text(),
                       .allowsContact = contact->isChecked(),
                       .researchConsent = consent->isChecked(),
                       .spo2Scale2 = scale2->isChecked(),
                       .doctor = doctor->text(),
                       .medicines = medicines->text(),
                       .site = site->text(),
                       .adviser = patient.adviser,
                       .note = note->toPlainText()};
        const bool needsDay = !isNew && edited.pregnant && !patient.pregnant;
        if (const QString typed = checkedText(pregnantSince->text(), tr("Pregnant since"), longestLine, needsDay);
            !typed.isEmpty())
            edited.pregnantSince = parseDate(withYear(typed, Tense::Past));
        const auto chosen = chosenIn<Smoking>(smoking);
        if (const QDate day = parseDate(since->text()); isNew || chosen != status || day != statusSince)
            edited.smoking.correct(chosen, day);
        saved = desk.run(&dialog, [&](Clinic& clinic) { return savePatient(clinic, edited); });
    });
    return saved;
}

void askForDeath(QWidget* parent, Desk& desk, Id patientId)
{
    Patient patient = desk.fetchChart(parent, patientId).record.patient;
    FormDialog dialog(parent, "deathDialog", tr("Death of %1").arg(patient.name), tr("Save"));
    dialog.setSubtitle(patientLine(patient));
    const QLineEdit* died =
        dialog.add(tr("Date"), lineEdit("died", formatDate(patient.died), tr("Empty if the patient is alive")));
    dialog.run([&] {
        patient.died = died->text().trimmed().isEmpty() ? QDate() : parseDate(withYear(died->text(), Tense::Past));
        desk.run(&dialog, [&](Clinic& clinic) { savePatient(clinic, patient); });
    });
}

void takeFtnd(QWidget* parent, Desk& desk, Id patientId)
{
    const Patient patient = desk.fetchChart(parent, patientId).record.patient;
    FormDialog dialog(parent, "ftndDialog", tr("FTND for %1").arg(patient.name), tr("Save"));
    dialog.setSubtitle(patientLine(patient));
    dialog.add(label(tr("These are short labels. Ask the questions from your clinic's licensed copy of the test."),
                     Tone::Muted));
    const Banding banding = desk.clinic().banding;
    const auto items = ftndItems();
    std::array<QButtonGroup, ftndItemCount> answers;
    QLabel* score = named(label(tr("Banding: %1.").arg(banding.describe()), Tone::Note), "score");
    const auto answered = [&] {
        Ftnd test{.patient = patient.id};
        std::ranges::transform(answers, test.points.begin(), &QButtonGroup::checkedId);
        return test;
    };
    for (int i = 0; i < ftndItemCount; ++i) {
        auto* choices = row({}, 14);
        for (int points = 0; points < items[i].answers.size(); ++points) {
            auto* choice = new QRadioButton(items[i].answers[points]);
            choice->setObjectName(u"item%1points%2"_s.arg(i + 1).arg(points));
            choice->setMinimumWidth(std::max(96, choice->sizeHint().width()));
            answers[i].addButton(choice, points);
            choices->addWidget(choice);
        }
        choices->addStretch();
        dialog.add(items[i].topic, holding(choices));
        QObject::connect(&answers[i], &QButtonGroup::idToggled, score, [&] {
            if (const Ftnd test = answered(); !contains(test.points, -1))
                score->setText(ftndSummary(test, banding) + u' ' + tr("Banding: %1.").arg(banding.describe()));
        });
    }
    const QLineEdit* date = dialog.add(tr("Taken on"), lineEdit("date", formatDate(today())));
    if (isNonSmoker(patient.smoking.on(today())))
        dialog.add(
            label(tr("This patient is recorded as not smoking, so an FTND of today gives their sessions no level. "
                     "If they smoke, edit the patient too."),
                  Tone::Warning));
    dialog.add(score);
    dialog.run([&] {
        Ftnd test = answered();
        if (const int open = indexOf(test.points, -1); open >= 0)
            fail(ErrorKind::BadInput, tr("This is not answered yet: %1.").arg(items[open].topic));
        test.taken = now();
        test.taken.setDate(parseDate(date->text()));
        desk.run(&dialog, [&](Clinic& clinic) { addFtnd(clinic, test); });
    });
}

Id pickPatient(QWidget* parent, Desk& desk, const QString& title)
{
    FormDialog dialog(parent, "pickPatientDialog", title, tr("Choose"));
    dialog.letCancelFreely();
    PatientFinder* finder = dialog.add(new PatientFinder(desk));
    finder->setMinimumHeight(340);
    finder->refresh();
    Id chosen = 0;
    const auto addPatient = [&] {
        chosen = editPatient(&dialog, desk, {});
        if (chosen != 0)
            dialog.done(QDialog::Accepted);
    };
    dialog.add(holding(row({button(tr("New patient…"), "newPatient", addPatient, ButtonKind::Link), stretch})));
    QObject::connect(finder, &PatientFinder::activated, &dialog, &FormDialog::accept);
    const auto requireChoice = [&] {
        // The search for what was just typed may still be on its way, and comes first.
        desk.fetch(&dialog, [](Clinic&) {});
        chosen = finder->selected();
        if (chosen == 0)
            fail(ErrorKind::BadInput, tr("Choose a patient from the list."));
    };
    return dialog.run(requireChoice) ? chosen : 0;
}

} // namespace nico
