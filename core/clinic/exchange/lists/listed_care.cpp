#include "core/clinic/exchange/lists/listed_care.h"

#include "core/clinic/exchange/lists/list_fields.h"
#include "core/table/table.h"

namespace nico {
namespace {

std::optional<int> wholeNumberIn(const FieldCells& field, int row)
{
    const auto number = field.number(row);
    if (number && *number != std::floor(*number))
        field.refuse(row, tr("that is not a whole number."));
    return number;
}

class CareReader {
public:
    CareReader(const MappedTable& table, int row, const Patient& patient, const OutcomeRules& rules)
        : m_table(table), m_row(row), m_patient(patient), m_rules(rules), m_quitDate(dayInLife(u"quit-date"))
    {
    }

    ListedCare read()
    {
        m_care.adviser = checkedText(m_table[u"adviser"].text(m_row).simplified(), tr("Adviser"), longestLine, false);
        // Translators: how a caseload says that someone has no adviser.
        static const Vocabulary nobody(QT_TR_NOOP("tbc, tba, none, unknown, unallocated, unassigned, not allocated"));
        if (nobody.covers(m_care.adviser))
            m_care.adviser.clear();
        if (m_quitDate.isValid())
            readAttempt();
        readFirstVisit();
        for (const int weeks : followUpWeeks)
            readFollowUp(weeks);
        readAppointment();
        return m_care;
    }

private:
    [[nodiscard]] QDate dayInLife(QStringView key) const
    {
        const QDate day = m_table[key].date(m_row);
        if (day.isValid() && (day < m_patient.born || (m_patient.died.isValid() && day > m_patient.died)))
            m_table[key].refuse(m_row, tr("that is before the patient's birth or after their death."));
        return day;
    }

    [[nodiscard]] QDate pastDay(QStringView key) const
    {
        const QDate day = dayInLife(key);
        if (day > today())
            m_table[key].refuse(m_row, tr("that is in the future."));
        return day;
    }

    [[nodiscard]] QDate lastPossibleDay() const { return m_patient.died.isValid() ? m_patient.died : today(); }

    void readAttempt()
    {
        Attempt& attempt = m_care.attempt.emplace(Attempt{.setOn = std::min(m_quitDate, today()),
                                                          .quitDate = m_quitDate,
                                                          .pregnant = m_table[u"pregnant"].code<bool>(m_row) == true});
        for (const int aid : m_table[u"aids"].codes(m_row))
            attempt.aids.insert(static_cast<Aid>(aid));
        // "NRT, patch" is one product, and "none" may stand in a second column.
        if (!attempt.aids.empty() && *attempt.aids.begin() < Aid::SomeReplacement)
            attempt.aids.erase(Aid::SomeReplacement);
        if (attempt.aids.size() > 1)
            attempt.aids.erase(Aid::None);
        attempt.check();
    }

    void addCoReading(int weeks, int co, QDate given, QDate assumed)
    {
        m_care.coReadings[weeks] = {.seen = (given.isValid() ? given : assumed).startOfDay(),
                                    .pregnant = m_table[u"pregnant"].code<bool>(m_row) == true,
                                    .co = co,
                                    .note = given.isValid() ? tr("Imported from a list.")
                                                            : tr("Imported from a list, which did not give the day.")};
    }

    void readFirstVisit()
    {
        const QDate seen = pastDay(u"first-seen"), latest = m_care.attempt ? m_care.attempt->setOn : lastPossibleDay();
        if (const auto total = wholeNumberIn(m_table[u"ftnd"], m_row))
            m_care.ftnd =
                Ftnd{.taken = (seen.isValid() ? std::min(seen, latest) : latest).startOfDay(), .importedTotal = total};
        if (const auto co = wholeNumberIn(m_table[coKey(0)], m_row))
            addCoReading(0, *co, seen, latest);
    }

    [[nodiscard]] Outcome outcomeOf(ListedOutcome listed, int weeks, std::optional<int> co) const
    {
        const auto verified = weeks == followUpWeeks.front() ? m_table[u"verified"].code<bool>(m_row) : std::nullopt;
        switch (listed) {
        case ListedOutcome::NotQuit:
            return Outcome::NotQuit;
        case ListedOutcome::Lost:
            return Outcome::Lost;
        case ListedOutcome::Verified:
            return Outcome::Verified;
        default:
            const bool isLow = listed == ListedOutcome::Quit && co &&
                               *co < m_rules.cutOffFor(m_table[u"pregnant"].code<bool>(m_row) == true);
            return verified.value_or(isLow) ? Outcome::Verified : Outcome::SelfReported;
        }
    }

    void readFollowUp(int weeks)
    {
        const FieldCells &outcomes = m_table[outcomeKey(weeks)], &breath = m_table[coKey(weeks)];
        const ListedOutcome listed = outcomes.code<ListedOutcome>(m_row).value_or(ListedOutcome::Open);
        const auto co = wholeNumberIn(breath, m_row);
        if (listed == ListedOutcome::Open && !co)
            return;
        if (!m_care.attempt)
            (co ? breath : outcomes).refuse(m_row, tr("the row has no quit date that it could belong to."));
        const Outcome outcome = outcomeOf(listed, weeks, co);
        const FollowUpWindow window = m_rules.windowOf(m_quitDate, weeks);
        if (window.opens > lastPossibleDay() && (co || isQuit(outcome)))
            (co ? breath : outcomes)
                .refuse(m_row, tr("that follow-up cannot have been before %1.").arg(formatDate(window.opens)));
        if (co)
            addCoReading(weeks, *co, weeks == followUpWeeks.front() ? pastDay(u"follow-up-date") : QDate(),
                         std::min(m_quitDate.addDays(7 * weeks), lastPossibleDay()));
        if (listed == ListedOutcome::Open)
            return;
        if (outcome == Outcome::Verified && co >= m_rules.coCutOff)
            breath.refuse(m_row, tr("that is too high for a verified quit."));
        m_care.attempt->imported[weeks] = {outcome, co || outcome == Outcome::Verified};
    }

    void readAppointment()
    {
        const FieldCells &days = m_table[u"appointment"], &times = m_table[u"appointment-time"];
        const auto due = days.moment(m_row);
        if (!due)
            return;
        if (due->day > today().addYears(2))
            days.refuse(m_row, tr("that is over two years from now."));
        std::optional<int> seconds = readTimeOfDay(times.text(m_row));
        // A workbook holds a time as a share of the day.
        if (const auto share = seconds ? std::nullopt : times.number(m_row))
            seconds = qRound(*share * secondsPerDay);
        m_care.appointment = QDateTime(due->day, QTime(0, 0).addSecs(seconds.value_or(due->seconds.value_or(0))));
    }

    const MappedTable& m_table;
    int m_row;
    const Patient& m_patient;
    const OutcomeRules& m_rules;
    QDate m_quitDate;
    ListedCare m_care;
};

} // namespace

ListedCare careIn(const MappedTable& table, int row, const Patient& patient, const OutcomeRules& rules)
{
    return CareReader(table, row, patient, rules).read();
}

} // namespace nico
