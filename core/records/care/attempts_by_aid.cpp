#include "core/records/care/attempts_by_aid.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

namespace nico {

AttemptsByAid::AttemptsByAid(const ClinicInfo& clinic, int weeks)
    : m_rules(clinic.rules), m_weeks(weeks),
      m_source{.name = clinic.name, .simulated = clinic.isDemo, .clinicBanding = clinic.banding}
{
    if (!contains(followUpWeeks, weeks))
        fail(ErrorKind::WrongCall, tr("The follow-ups are at 4, 12, 26 and 52 weeks."));
    m_source.table.columns = {
        {u"aid"_s, ColumnType::Category, {}, allNamesOf<AidGroup>()}, {u"quit"_s}, {u"co_verified"_s}, {u"age"_s},
        {u"sex"_s, ColumnType::Category, {}, allNamesOf<Sex>()},      {u"ftnd"_s}, {u"pregnant"_s}};
    m_source.table.notes
        << tr("Each consenting patient counts with their first attempt whose follow-up at %1 weeks is over.")
               .arg(weeks);
}

void AttemptsByAid::add(const PatientRecord& record)
{
    const auto unless = [](bool isUnknown, auto value) {
        return isUnknown ? missingValue : static_cast<double>(value);
    };
    for (const Episode& episode : record.episodes) {
        const Attempt& attempt = episode.attempt;
        const Outcome outcome = episode.followUp(m_weeks, m_rules, today()).outcome;
        if (episode.beganBeforeCare || episode.weeksObserved(m_rules, today()) < m_weeks || outcome == Outcome::Left)
            continue;
        const AidGroup aid = groupOf(attempt.aids);
        const auto ftnd = latestFtnd(record.ftnds, attempt.quitDate);
        const Patient& patient = record.patient;
        auto column = m_source.table.columns.begin();
        for (const double value :
             {unless(aid == AidGroup::Unknown, aid), unless(outcome == Outcome::Lost, isQuit(outcome)),
              unless(outcome == Outcome::Lost, outcome == Outcome::Verified), 1.0 * patient.ageOn(attempt.quitDate),
              unless(patient.sex == Sex::Unknown, patient.sex), ftnd ? ftnd->total() : missingValue,
              attempt.pregnant ? 1.0 : 0.0})
            (column++)->values.push_back(value);
        m_source.table.lines.push_back(m_source.table.rows());
        return;
    }
}

Source AttemptsByAid::toSource() const
{
    if (m_source.table.rows() == 0)
        fail(ErrorKind::BadInput,
             tr("No patient who has consented to research has an attempt whose follow-up at %1 weeks is over.")
                 .arg(m_weeks));
    return m_source;
}

TrialPlan planByAid(const Source& attempts)
{
    const Column& aids = attempts.table.column(u"aid"_s);
    const auto known = sortedValues(aids.values);
    const int commonest = argMax(tally({known.begin(), known.end()}, sizeOf(aids.labels)));
    TrialPlan plan{.arm = aids.name, .control = aids.labels[commonest], .outcome = u"quit"_s, .isRandomised = false};
    for (const AidGroup aid : valuesOf<AidGroup>())
        plan.armLabels[qtNameOf(aid)] = labelOf(aid);
    return plan;
}

} // namespace nico
