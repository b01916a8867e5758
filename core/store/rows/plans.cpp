#include "core/store/rows/plans.h"

#include "core/base/text/dates.h"
#include "core/store/rows/revisions.h"

namespace nico {

Id addPlan(Clinic& clinic, const Plan& plan)
{
    checkPlan(plan);
    Id id = 0;
    clinic.transact([&] {
        id = clinic.database().insert("INSERT INTO plans VALUES (NULL, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                      {clinic.userId(), plan.patient, plan.made.toString(Qt::ISODate),
                                       qtNameOf(plan.kind), plan.quitDate.toString(Qt::ISODate), plan.share,
                                       plan.startLevel, plan.ended, plan.endReason});
        clinic.audit("plan.add", plan.patient, id);
    });
    return id;
}

void endPlan(Clinic& clinic, const Plan& plan, const QString& reason)
{
    const QString given = checkedText(reason, tr("The reason"), longestNote);
    revise(clinic, {"plans", plan.id, plan.patient, "plan.end", given}, "ended = ?, end_reason = ?",
           {today().toString(Qt::ISODate), given});
}

std::vector<Plan> plansOf(Clinic& clinic, Id patient)
{
    std::vector<Plan> plans;
    Rows rows =
        clinic.database().query("SELECT id, made, kind, quit_date, share, start_level, ended, end_reason FROM plans "
                                "WHERE patient = ? ORDER BY id",
                                {patient});
    while (rows.next())
        plans.push_back({rows.integer(), patient, rows.date(), rows.named<PlanKind>(), rows.date(),
                         rows.number().value_or(usualShare), rows.whole(), rows.date(), rows.text()});
    return plans;
}

// SQLite stores a NaN as NULL.
void addIssuedWeek(Clinic& clinic, Id patient, const IssuedWeek& week)
{
    clinic.transact([&] {
        const Id id = clinic.database().insert("INSERT INTO issued_weeks VALUES (NULL, ?, ?, ?, ?, ?)",
                                               {clinic.userId(), week.plan, week.issued, week.rate});
        for (const auto& [day, goal, expected] : week.days)
            clinic.database().run("INSERT INTO issued_days VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                  {id, dateOf(day.day).toString(Qt::ISODate), day.forecast, day.low, day.high, day.mean,
                                   day.sd, orNull(goal), expected});
        clinic.audit("plan.issue", patient, id);
    });
}

std::vector<IssuedWeek> issuedWeeksOf(Clinic& clinic, Id patient, QDate since)
{
    std::vector<IssuedWeek> weeks;
    Rows rows = clinic.database().query(
        "SELECT w.id, plan, issued_at, issued_offset, rate, day, forecast, low, high, mean, sd, goal, "
        "expected FROM plans p JOIN issued_weeks w ON plan = p.id JOIN issued_days ON week = w.id "
        "WHERE patient = ? AND issued_at >= ? ORDER BY w.id, day",
        {patient, since.isValid() ? since.startOfDay(Qt::UTC).toSecsSinceEpoch() : 0});
    const auto value = [&] { return rows.number().value_or(missingValue); };
    for (Id last = 0; rows.next();) {
        const Id id = rows.integer();
        IssuedWeek week{rows.integer(), rows.moment(), value()};
        if (std::exchange(last, id) != id)
            weeks.push_back(std::move(week));
        weeks.back().days.push_back(
            {{dayNumber(rows.date()), value(), value(), value(), value(), value()}, rows.wholeOrNull(), value()});
    }
    return weeks;
}

std::vector<std::pair<Id, QDate>> patientsTrackedSince(Clinic& clinic, QDate day)
{
    std::vector<std::pair<Id, QDate>> patients;
    Rows rows =
        clinic.database().query("SELECT patient, (SELECT day FROM diary_days d WHERE d.patient = p.patient AND "
                                "cigarettes IS NOT NULL ORDER BY day DESC LIMIT 1) "
                                "FROM plans p WHERE ended = '' AND id IN (SELECT max(id) FROM plans GROUP BY patient)");
    while (rows.next())
        if (const std::pair entry{rows.integer(), rows.date()}; entry.second >= day)
            patients.push_back(entry);
    return patients;
}

} // namespace nico
