#include "ui/pages/patients/visit_dialog.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/visits.h"
#include "core/records/care/quit_dates.h"
#include "core/records/care/visit_rules.h"
#include "core/records/patients/medicines.h"
#include "ui/pages/patients/care_dialogs.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/session_content.h"
#include "ui/reports/patients/visit_content.h"
#include "ui/widgets/choice.h"
#include "ui/widgets/form_dialog.h"

#include <QPlainTextEdit>

namespace nico {
namespace {

class VisitDialog : public FormDialog {
public:
    VisitDialog(QWidget* parent, const PatientChart& chart, const Visit& visit)
        : FormDialog(parent, "visitDialog", nico::tr("Visit of %1").arg(chart.record.patient.name), nico::tr("Save")),
          m_chart(chart), m_patient(chart.record.patient), m_visit(visit)
    {
        setSubtitle(patientLine(m_patient));
        const bool isNew = visit.id == 0;
        if (isNew) {
            m_visit.seen = now();
            m_visit.aids = aidsInUse(chart.record);
        }
        addSmoking();
        addTreatment();
        nextColumn();
        addVitals();
        addWellbeing();
        addMedicines();
        m_note = add(nico::tr("Note"), named(new QPlainTextEdit(visit.note), "note"));
        m_note->setTabChangesFocus(true);
        m_note->setFixedHeight(70);
        m_next = isNew ? addAppointmentField(*this, chart.record.bookedAppointment()) : nullptr;
        m_smoked->setFocus();
        showFollowUp();
        showCautions();
    }

    [[nodiscard]] VisitForm typedForm() const
    {
        VisitForm form{typedVisit()};
        if (m_medicines->text() != m_patient.medicines)
            form.medicines = m_medicines->text();
        const QString quitDate = m_quitDate->text().trimmed();
        if (const QDate typed = quitDate.isEmpty() ? QDate() : parseDate(withYear(quitDate)); typed != shownQuitDate())
            form.quitDate = typed;
        if (m_next && !m_next->text().trimmed().isEmpty())
            form.nextAppointment = parseMoment(withYear(m_next->text()));
        return form;
    }

private:
    /// A new visit shows the date that is set already, and agrees one only if that is changed.
    [[nodiscard]] QDate shownQuitDate() const
    {
        const Episode* episode = m_chart.record.episodeOn(today());
        const Attempt* shown = m_visit.id == 0 && episode ? &episode->attempt : m_chart.record.agreementAt(m_visit.id);
        return shown ? shown->quitDate : QDate();
    }

    void addSmoking()
    {
        m_date = lineEdit("date", formatDate(m_visit.seen.date()));
        m_byPhone = checkBox(nico::tr("By phone"), "byPhone", m_visit.byPhone);
        add(nico::tr("Date"), holding(row({{m_date, 1}, {m_byPhone, 1}})));
        m_smoked = add(nico::tr("Smoked lately"), (new Choice("smoked", allLabelsOf<Amount>()))->with(m_visit.smoked));
        m_perDay = add(nico::tr("Cigarettes a day"), lineEdit("perDay", typedText(m_visit.perDay)));
        m_co = add(nico::tr("Breath CO (ppm)"), lineEdit("co", typedText(m_visit.co)));
        m_followUp = add(named(label({}, Tone::Note), "followUp"));
        m_sinceGrace = add(nico::tr("Smoked since day 14"),
                           (new Choice("sinceGrace", allLabelsOf<Amount>()))->with(m_visit.sinceGrace));
        m_thisWeek = add(nico::tr("Smoked in the last 7 days"), noOrYes("thisWeek", m_visit.smokedThisWeek));
        for (const QLineEdit* field : {m_date, m_perDay})
            connect(field, &QLineEdit::textEdited, this, [this] { showFollowUp(); });
        connect(m_smoked, &Choice::changed, this, [this] { showFollowUp(); });
        connect(m_sinceGrace, &Choice::changed, this, [this] {
            if (m_sinceGrace->value<Amount>() == Amount::None)
                m_thisWeek->with(std::optional(false))->markAsSuggested();
        });
    }

    void addTreatment()
    {
        m_quitDate = add(m_visit.id == 0 ? nico::tr("Quit date") : nico::tr("Quit date agreed then"),
                         quitDateEdit(shownQuitDate()));
        connect(m_quitDate, &QLineEdit::textEdited, this, [this] { showFollowUp(); });
        m_aids = add(nico::tr("Aids"), new AidsField(m_visit.aids));
        m_pregnancyCaution = add(label());
        m_pregnant = add({}, checkBox(nico::tr("Pregnant at the time"), "pregnant",
                                      m_visit.id == 0 ? m_patient.pregnant : m_visit.pregnant));
        setRowVisible(m_pregnant, m_visit.id != 0 && (m_patient.pregnant || m_visit.pregnant));
        m_aidUse =
            add(nico::tr("Use of the aids"), (new Choice("aidUse", allLabelsOf<AidUse>()))->with(m_visit.aidUse));
        m_sideEffects = add(nico::tr("Side effects"), lineEdit("sideEffects", m_visit.sideEffects));
    }

    void addVitals()
    {
        m_pressure = lineEdit("pressure", m_visit.pressure ? m_visit.pressure->text() : QString(), u"126/82"_s);
        m_pulse = lineEdit("pulse", typedText(m_visit.pulse), nico::tr("Pulse"));
        m_spo2 = lineEdit("spo2", typedText(m_visit.spo2), nico::tr("SpO₂"));
        for (const auto& [field, name] : {std::pair(m_pressure, nico::tr("Blood pressure")),
                                          {m_pulse, nico::tr("Pulse")},
                                          {m_spo2, nico::tr("SpO₂")}})
            field->setAccessibleName(name);
        add(nico::tr("BP, pulse, SpO₂"), holding(row({{m_pressure, 1}, {m_pulse, 1}, {m_spo2, 1}})));
    }

    void addWellbeing()
    {
        const QStringList scale{u"0"_s, u"1"_s, u"2"_s, u"3"_s, u"4"_s, u"5"_s};
        m_craving = add(nico::tr("Craving (5 is worst)"), (new Choice("craving", scale))->with(m_visit.craving));
        m_lowMood =
            add(nico::tr("Low mood (5 is worst)"), (new Choice("lowMood", scale.mid(1)))->with(m_visit.lowMood, 1));
        m_vapes = add(nico::tr("Vapes"), noOrYes("vapes", m_visit.vapes));
        m_smokeless = add(nico::tr("Smokeless tobacco"), noOrYes("smokeless", m_visit.usesSmokeless));
        m_cotinine = lineEdit("cotinine", typedText(m_visit.cotinine));
        m_specimen = enumBox("specimen", m_visit.specimen);
        add(nico::tr("Cotinine (ng/mL)"), holding(row({{m_cotinine, 1}, {m_specimen, 1}})));
    }

    void addMedicines()
    {
        m_medicines = add(nico::tr("Other medicines"), lineEdit("medicines", m_patient.medicines));
        m_prescriberCaution = add(label());
        m_told = add(checkBox(nico::tr("The prescriber has been told"), "prescriberTold", m_visit.prescriberTold));
        for (const QLineEdit* field : {m_medicines, m_perDay})
            connect(field, &QLineEdit::textEdited, this, [this] { showCautions(); });
        connect(m_smoked, &Choice::changed, this, [this] { showCautions(); });
        connect(m_aids, &AidsField::changed, this, [this] { showCautions(); });
    }

    /// As they would be after this visit, were the prescriber not told.
    void showCautions()
    {
        PatientRecord record = draftRecord();
        record.patient.medicines = medicinesIn(m_medicines->text());
        if (const Visit draft = draftVisit(); draft.id == 0 && draft.findsSmoking())
            record.patient.smoking.found.push_back(
                {std::numeric_limits<Id>::max(), draft.seen.date(), *draft.findsSmoking()});
        const auto show = [this](QLabel* place, const std::optional<Caution>& caution) {
            const Paragraph shown = cautionParagraph(caution.value_or(Caution()));
            setLabel(place, shown.text, shown.tone);
            setRowVisible(place, caution.has_value());
        };
        const auto prescriber = prescriberCaution(record);
        show(m_prescriberCaution, prescriber);
        show(m_pregnancyCaution, pregnancyCaution(m_pregnant->isChecked(), m_aids->aids()));
        setRowVisible(m_told, prescriber || m_visit.prescriberTold);
    }

    /// What has been entered so far about the day and the smoking.
    [[nodiscard]] Visit draftVisit() const
    {
        Visit draft = m_visit;
        draft.smoked = m_smoked->value<Amount>();
        draft.perDay = QLocale().toDouble(m_perDay->text());
        const auto typed = readDate(withYear(m_date->text()));
        draft.seen.setDate(typed && typed->dayFirst.isValid() ? typed->dayFirst : m_visit.seen.date());
        return draft;
    }

    /// The record with the quit date that has been typed so far.
    [[nodiscard]] PatientRecord draftRecord() const
    {
        PatientRecord record = m_chart.record;
        const auto typed = readDate(withYear(m_quitDate->text()));
        if (!typed || !typed->dayFirst.isValid() || typed->dayFirst == shownQuitDate())
            return record;
        std::erase_if(record.agreements,
                      [&](const Agreement& one) { return one.visit != 0 && one.visit == m_visit.id; });
        record.agreements.push_back(newAgreement(record, typed->dayFirst, draftVisit().seen.date(), 0));
        record.agreements.back().id = std::numeric_limits<Id>::max();
        record.episodes = episodesOf(record.agreements, record.visits, m_patient.died);
        return record;
    }

    void showSmokedSince(const SmokedSince& since)
    {
        const QString text = since.isQuitDate ? nico::tr("Smoked since quitting, %1") : nico::tr("Smoked since %1");
        setCaption(m_smoked, since.day.isValid() ? text.arg(formatDate(since.day, DateStyle::NoYear))
                                                 : nico::tr("Smoked lately"));
    }

    /// Fills in what follows from the other answers, and leaves the rest to be asked.
    void showFollowUp()
    {
        const Visit draft = draftVisit();
        const PatientRecord record = draftRecord();
        showSmokedSince(smokedSinceAt(record, draft));
        m_question = followUpAt(record, draft, m_chart.clinic.rules);
        for (QWidget* part : std::initializer_list<QWidget*>{m_followUp, m_sinceGrace, m_thisWeek})
            setRowVisible(part, asksFollowUp());
        if (!m_question)
            return m_followUp->setText(nico::tr("This day is in no follow-up's window."));
        m_followUp->setText(nico::tr("%1. Day 14 was %2.")
                                .arg(followUpLabel(m_question->window.weeks), formatDate(m_question->graceEnds())));
        const auto implied = m_question->impliedAnswer(draft.smoked);
        if (implied || std::exchange(m_wasFilledIn, false)) {
            m_sinceGrace->with(implied)->markAsSuggested();
            m_thisWeek->with(m_sinceGrace->value<Amount>() == Amount::None ? std::optional(false)
                                                                           : m_visit.smokedThisWeek);
        }
        m_wasFilledIn = implied.has_value();
    }

    /// An answer that is on file stays in sight, also where it no longer counts.
    [[nodiscard]] bool asksFollowUp() const { return m_question || m_visit.sinceGrace; }

    [[nodiscard]] Visit typedVisit() const
    {
        Visit visit = m_visit;
        visit.seen.setDate(parseDate(withYear(m_date->text())));
        visit.byPhone = m_byPhone->isChecked();
        visit.pregnant = m_pregnant->isChecked();
        visit.smoked = m_smoked->value<Amount>();
        visit.perDay = parseTyped(m_perDay->text(), perDayField());
        visit.co = parseTyped(m_co->text(), coField());
        visit.pressure = m_pressure->text().trimmed().isEmpty() ? std::nullopt
                                                                : std::optional(parseBloodPressure(m_pressure->text()));
        visit.pulse = parseTyped(m_pulse->text(), pulseField());
        visit.spo2 = parseTyped(m_spo2->text(), spo2Field());
        visit.sinceGrace = asksFollowUp() ? m_sinceGrace->value<Amount>() : std::nullopt;
        visit.smokedThisWeek = asksFollowUp() ? m_thisWeek->value<bool>() : std::nullopt;
        visit.aids = m_aids->aids();
        visit.aidUse = m_aidUse->value<AidUse>();
        visit.sideEffects = m_sideEffects->text();
        visit.craving = m_craving->value<int>();
        visit.lowMood = m_lowMood->value<int>(1);
        visit.vapes = m_vapes->value<bool>();
        visit.usesSmokeless = m_smokeless->value<bool>();
        visit.cotinine = parseTyped(m_cotinine->text(), cotinineField());
        visit.specimen = chosenIn<Specimen>(m_specimen);
        visit.prescriberTold = m_told->isChecked();
        visit.note = m_note->toPlainText();
        return visit;
    }

    const PatientChart& m_chart;
    const Patient& m_patient;
    Visit m_visit;

    std::optional<FollowUpQuestion> m_question;
    bool m_wasFilledIn = false;
    QLineEdit *m_date{}, *m_perDay{}, *m_co{}, *m_quitDate{}, *m_sideEffects{}, *m_cotinine{}, *m_medicines{},
        *m_next{}, *m_pressure{}, *m_pulse{}, *m_spo2{};
    Choice *m_smoked{}, *m_sinceGrace{}, *m_thisWeek{}, *m_aidUse{}, *m_craving{}, *m_lowMood{}, *m_vapes{},
        *m_smokeless{};
    QCheckBox *m_byPhone{}, *m_pregnant{}, *m_told{};
    QLabel *m_followUp{}, *m_prescriberCaution{}, *m_pregnancyCaution{};
    AidsField* m_aids{};
    QComboBox* m_specimen{};
    QPlainTextEdit* m_note{};
};

} // namespace

void editVisit(QWidget* parent, Desk& desk, Id patient, Id visit)
{
    const PatientChart chart = desk.fetchChart(parent, patient);
    RecordedVisit recorded;
    VisitDialog dialog(parent, chart, visit == 0 ? Visit{.patient = patient} : chart.record.visit(visit));
    if (!dialog.run([&] {
            recorded =
                desk.run(&dialog, [form = dialog.typedForm()](Clinic& clinic) { return recordVisit(clinic, form); });
        }))
        return;
    emit desk.visitSaved(recorded.id);
    QStringList lines{namedPatientLine(chart.record.patient)};
    for (const Alert& alert : recorded.alerts)
        lines << alertParagraph(alert).text;
    if (!recorded.alerts.empty())
        showMessage(parent, lines.join(u"\n\n"));
    offerFollowUpsSince(parent, desk, chart.record);
}

void offerFollowUpsSince(QWidget* parent, Desk& desk, const PatientRecord& before)
{
    const PatientChart chart = desk.fetchChart(parent, before.patient.id);
    const OutcomeRules& rules = chart.clinic.rules;
    for (const Episode& episode : chart.record.episodes) {
        for (const int weeks : followUpWeeks) {
            const Visit* visit = visitThatCouldAnswer(chart.record, episode.followUp(weeks, rules, today()));
            const auto earlier = std::ranges::find(before.visits, visit ? visit->id : 0, &Visit::id);
            if (earlier != before.visits.end() && earlier->seen == visit->seen &&
                !followUpAt(before, *earlier, rules) &&
                confirm(parent,
                        tr("With this quit date, the visit of %1 is the %2. Answer its question now?")
                            .arg(formatDate(visit->seen.date()), followUpLabel(weeks)),
                        tr("Open that visit")))
                editVisit(parent, desk, before.patient.id, visit->id);
        }
    }
}

} // namespace nico
