#include "demo/demo_care.h"

#include "core/base/sequence.h"
#include "core/clinic/commands/alerts.h"
#include "core/clinic/commands/attempts.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/commands/visits.h"
#include "core/clinic/views/chart.h"
#include "core/records/care/visit_rules.h"
#include "core/records/care/worklist.h"

namespace nico {
namespace {

class SimulatedCare {
public:
    SimulatedCare(Clinic& clinic, const PatientRecord& record, Level level, Random& random)
        : m_clinic(clinic), m_patient(record.patient), m_first(record.ftnds.back().taken), m_random(random),
          m_perDay(8 * static_cast<int>(level) + random.below(5) - 2)
    {
        static const std::vector<Aids> usual{{Aid::Patch, Aid::Gum},
                                             {Aid::Patch, Aid::Lozenge},
                                             {Aid::Patch, Aid::Inhalator},
                                             {Aid::Patch},
                                             {Aid::Spray},
                                             {Aid::Varenicline},
                                             {Aid::Varenicline},
                                             {Aid::Vape},
                                             {Aid::Vape},
                                             {Aid::Cytisinicline},
                                             {Aid::Support}};
        m_aids = usual[random.below(sizeOf(usual))];
        takeIntake();
    }

    /// Weekly visits that tell what the diary does.
    void followDiary(const Tracking& tracking, Id clinician)
    {
        for (const IssuedWeek& week : tracking.weeks) {
            const QDate day = week.issued.date();
            if (&week == &tracking.weeks.front())
                agree(day, tracking.plans.back().quitDate, clinician);
            const DayCount* yesterday = tracking.entryOn(dayNumber(day) - 1);
            double smoked = 0;
            for (const DayCount& entry : tracking.diary)
                smoked += entry.day < dayNumber(day) && entry.day >= dayNumber(day) - 7 ? entry.count : 0;
            see(day, {.smoked = amountOf(smoked), .perDay = yesterday ? std::optional(yesterday->count) : std::nullopt},
                day.addDays(7));
        }
    }

    void attempt(QDate agreed, Id clinician)
    {
        const QDate quitDate = agreed.addDays(7);
        agree(agreed, quitDate, clinician);
        see(agreed, smoking(), quitDate.addDays(7));
        bool abstains = m_random.chance(m_chance);
        const int lastWeek = abstains || m_random.chance(0.55) ? 4 : m_random.below(3);
        for (const int week : {1, 2, 4}) {
            const QDate day = quitDate.addDays(7 * week);
            if (week > lastWeek)
                return lose(day);
            see(day, abstains ? abstaining() : smoking(), week < 4 ? quitDate.addDays(14 * week) : QDate());
        }
        for (const int weeks : {12, 26, 52}) {
            const QDate day = quitDate.addDays(7 * weeks + m_random.below(10));
            abstains &= m_random.chance(0.6);
            if (!abstains && m_random.chance(0.45))
                return call(day, Call::Result::NoAnswer);
            Visit visit = abstains ? abstaining() : smoking();
            visit.byPhone = !abstains || m_random.chance(0.2);
            see(day, visit, {});
            if (!abstains && day < m_today.addDays(-14) && m_random.chance(0.15))
                return attempt(day.addDays(7), clinician);
        }
    }

    [[nodiscard]] QDate firstDay() const { return m_first.date(); }

private:
    [[nodiscard]] PatientRecord record() const { return viewChart(m_clinic, m_patient.id).record; }
    [[nodiscard]] QDateTime at(QDate day) const
    {
        return {day, QTime(m_first.time().hour(), m_first.time().minute() / 15 * 15)};
    }
    [[nodiscard]] Visit smoking()
    {
        return {.smoked = Amount::More, .perDay = std::round(m_perDay * m_random.uniform(0.6, 1))};
    }
    [[nodiscard]] static Visit abstaining() { return {.smoked = Amount::None, .perDay = 0}; }

    void takeIntake()
    {
        const ScopedFakeTime then(m_first);
        const int age = m_patient.ageOn(today()), started = std::min(13 + m_random.below(9), age - 1),
                  health = 1 + m_random.below(3) + m_random.below(3);
        Answers answers;
        for (const Question& question : intakeQuestions())
            if (question.choices.size() > 2)
                answers[question.key] = question.choices[m_random.below(sizeOf(question.choices))].code;
        for (const auto& [key, value] : {std::pair<const char*, int>("cigarettes_per_day", m_perDay),
                                         {"years_smoked", age - started},
                                         {"age_started_smoking", started},
                                         {"copd", age >= 45 && m_random.chance(0.35)},
                                         {"hypertension", m_random.chance(age / 170.0)},
                                         {"diabetes", m_random.chance(0.1)},
                                         {"self_rated_health", health},
                                         {"exercise", m_random.chance(0.4)},
                                         {"drinking_days_per_year", 26 * m_random.below(7)},
                                         {"sleep_hours", 5 + m_random.below(4)},
                                         {"anxious_days", m_random.below(4) * m_random.below(6)},
                                         {"depressed_mood_2wk", m_random.chance(0.12)}})
            answers[toQt(key)] = QString::number(value);
        addIntake(m_clinic, {.patient = m_patient.id, .taken = m_first, .answers = answers});
        m_chance = std::clamp(0.48 - 0.025 * (m_perDay - 15) + 0.008 * (age - 40) - 0.11 * (health - 3), 0.05, 0.9);
        if (answers[u"hypertension"_s] == u"1") {
            m_patient.medicines = tr("Simulated: tablets for blood pressure");
            savePatient(m_clinic, m_patient);
        }
    }

    void agree(QDate day, QDate quitDate, Id clinician)
    {
        const ScopedFakeTime then(at(day));
        const Tobacco tobacco = m_random.chance(0.3) ? Tobacco::HandRolled : Tobacco::Cigarettes;
        setQuitDate(m_clinic, m_patient.id, quitDate, day,
                    {.aids = m_aids, .tobacco = tobacco, .clinician = clinician});
    }

    /// Today's visits have not happened yet.
    void see(QDate day, Visit visit, QDate next)
    {
        if (day >= m_today)
            return;
        const ScopedFakeTime then(at(day));
        const bool smokes = visit.smoked != Amount::None;
        visit.patient = m_patient.id;
        visit.seen = now();
        if (!visit.byPhone && m_random.chance(0.92))
            visit.co = 1 + m_random.below(4) +
                       static_cast<int>(visit.perDay.value_or(smokes ? m_perDay : 0) * m_random.uniform(0.9, 1.6));
        visit.craving = m_random.below(3) + (smokes ? 2 : 0);
        visit.lowMood = 1 + m_random.below(2);
        visit.vapes = m_aids.contains(Aid::Vape);
        visit.prescriberTold = !m_patient.medicines.isEmpty() && day < m_today.addDays(-10);
        const auto question = followUpAt(record(), visit, {});
        if (!question || question->window.weeks == followUpWeeks.front()) {
            visit.aids = m_aids;
            visit.aidUse = smokes && m_random.chance(0.5) ? AidUse::Partly : AidUse::AsPlanned;
        }
        if (question) {
            visit.sinceGrace = std::max(question->known, *visit.smoked);
            visit.smokedThisWeek = smokes;
        }
        const RecordedVisit stored =
            recordVisit(m_clinic, {.visit = visit, .nextAppointment = next.isValid() ? at(next) : QDateTime()});
        if (day < m_today.addDays(-3) && !stored.alerts.empty())
            closeAlerts(m_clinic, record().openAlerts(AlertSource{.visit = stored.id}),
                        tr("Simulated: seen by the duty doctor."));
    }

    void call(QDate day, Call::Result result)
    {
        if (day < m_today && m_patient.allowsContact)
            logCall(m_clinic, {m_patient.id, at(day), result});
    }

    void lose(QDate missed)
    {
        call(missed.addDays(1), Call::Result::NoAnswer);
        call(missed.addDays(4), Call::Result::LeftMessage);
        if (const PatientRecord now = record(); now.bookedAppointment() && missed < m_today.addDays(-missedDaysListed))
            closeAppointment(m_clinic, *now.bookedAppointment());
    }

    Clinic& m_clinic;
    Patient m_patient;
    QDateTime m_first;
    QDate m_today = today();
    Random& m_random;
    int m_perDay;
    Aids m_aids;
    double m_chance = 0;
};

} // namespace

void addDemoCare(Clinic& clinic, Id patient, Level level, Id clinician, Random& random)
{
    const PatientRecord record = viewChart(clinic, patient).record;
    SimulatedCare care(clinic, record, level, random);
    if (record.tracking.diary.empty())
        care.attempt(care.firstDay(), clinician);
    else
        care.followDiary(record.tracking, clinician);
}

} // namespace nico
