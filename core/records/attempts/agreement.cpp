#include "core/records/attempts/agreement.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/records/attempts/outcomes.h"

#include <algorithm>

namespace nico {
namespace {

/// The agreements of one attempt, in the order in which they were made.
struct Course {
    std::vector<const Agreement*> all;
    std::vector<const Agreement*> standing;

    [[nodiscard]] const Agreement& latest() const { return *standing.back(); }
    [[nodiscard]] bool hasDate(QDate date) const
    {
        return std::ranges::count(standing, date, &Agreement::quitDate) > 0;
    }
    /// Whether `next` may be the same news from another source, and not a change of plan.
    [[nodiscard]] bool isRetoldBy(const Agreement& next) const
    {
        return next.setOn > next.quitDate || next.enteredFor != latest().enteredFor;
    }
};

Course& courseOf(std::vector<Course>& courses, const Agreement& next)
{
    const auto same = std::ranges::find_if(courses, [&](const Course& one) { return one.hasDate(next.quitDate); });
    if (same != courses.end())
        return *same;
    if (!courses.empty() && courses.back().latest().quitDate >= next.agreedOn()) {
        Course& moved = courses.back();
        if (next.origin != Origin::EnteredLate)
            std::erase_if(moved.standing, [&](const Agreement* one) { return one->enteredFor == next.enteredFor; });
        return moved;
    }
    const auto retold = std::find_if(courses.rbegin(), courses.rend(), [&](const Course& one) {
        return one.isRetoldBy(next) && std::abs(one.latest().quitDate.daysTo(next.quitDate)) < graceDays;
    });
    return retold != courses.rend() ? *retold : courses.emplace_back();
}

QDate quitDateOf(const Course& course, const std::vector<Visit>& visits)
{
    const auto timedAFollowUp = [&](const Agreement* agreement) {
        const FollowUpWindow window = OutcomeRules().windowOf(agreement->quitDate, followUpWeeks.front());
        return std::ranges::any_of(visits, [&](const Visit& visit) {
            return visit.sinceGrace && visit.voidReason.isEmpty() && window.holds(visit.seen.date());
        });
    };
    if (course.standing.size() == 1)
        return course.latest().quitDate;
    const auto timed = std::find_if(course.standing.rbegin(), course.standing.rend(), timedAFollowUp);
    return (timed != course.standing.rend() ? **timed : course.latest()).quitDate;
}

/// What it began with: a visit after the quit date only fills in what is not known.
Aids aidsOf(const Course& course, const Attempt& attempt, const std::vector<Visit>& visits, QDate replaced)
{
    enum Source { FirstAgreement, AtVisit, LaterAgreement };
    std::multimap<std::pair<QDate, Source>, const Aids*> named;
    for (const Agreement* one : course.all) {
        if (one->aidsCorrectedOn.isValid())
            named.insert({{one->aidsCorrectedOn, LaterAgreement}, &one->aids});
        else if (!one->aids.empty())
            named.insert({{one->agreedOn(), one == course.all.front() ? FirstAgreement : LaterAgreement}, &one->aids});
    }
    for (const Visit& visit : visits) {
        const QDate day = visit.seen.date();
        if (!visit.aids.empty() && visit.voidReason.isEmpty() && day >= attempt.begins() &&
            (!replaced.isValid() || day < replaced))
            named.insert({{day, AtVisit}, &visit.aids});
    }
    Aids aids;
    for (const auto& [when, given] : named)
        if (when.second != AtVisit || when.first <= attempt.quitDate || aids.empty())
            aids = *given;
    return aids;
}

AgreedAttempt attemptOf(const Course& course, const std::vector<Visit>& visits)
{
    AgreedAttempt agreed{static_cast<const Attempt&>(*course.all.front())};
    Attempt& attempt = agreed.attempt;
    attempt.quitDate = quitDateOf(course, visits);
    attempt.revision = 0;
    for (const Agreement* one : course.all) {
        agreed.agreements.push_back(one->id);
        attempt.revision += one->revision;
        attempt.pregnant |= one->pregnant;
        attempt.imported.insert(one->imported.begin(), one->imported.end());
        attempt.tobacco = one->tobacco == Tobacco::Unknown ? attempt.tobacco : one->tobacco;
        attempt.movedAway = one->movedAway.isValid() ? one->movedAway : attempt.movedAway;
        // One that was agreed in time is not made late by being entered once more.
        attempt.origin = one->origin > Origin::EnteredLate ? one->origin : attempt.origin;
    }
    for (const Agreement* one : course.standing)
        agreed.standing.push_back(one->id);
    return agreed;
}

} // namespace

std::vector<AgreedAttempt> attemptsFrom(std::vector<Agreement> agreements, const std::vector<Visit>& visits)
{
    std::erase_if(agreements, [](const Agreement& one) { return !one.voidReason.isEmpty(); });
    std::ranges::sort(agreements, {}, [](const Agreement& one) { return std::pair(one.agreedOn(), one.id); });
    std::vector<Course> courses;
    for (const Agreement& agreement : agreements) {
        Course& course = courseOf(courses, agreement);
        course.all.push_back(&agreement);
        course.standing.push_back(&agreement);
    }
    std::ranges::stable_sort(courses, {}, [](const Course& course) { return course.latest().quitDate; });

    std::vector<AgreedAttempt> attempts;
    attempts.reserve(courses.size());
    for (const Course& course : courses)
        attempts.push_back(attemptOf(course, visits));
    for (int i = 0; i < sizeOf(attempts); ++i) {
        Attempt& attempt = attempts[i].attempt;
        const QDate replaced = i + 1 < sizeOf(attempts) ? attempts[i + 1].attempt.begins() : QDate();
        attempt.aids = aidsOf(courses[i], attempt, visits, replaced);
        if (attempt.tobacco == Tobacco::Unknown && i > 0)
            attempt.tobacco = attempts[i - 1].attempt.tobacco;
    }
    return attempts;
}

Agreement soleAgreementOf(const Attempt& attempt)
{
    Agreement agreement{attempt};
    agreement.aidsCorrectedOn = std::max(attempt.setOn, attempt.quitDate);
    return agreement;
}

Agreement withCorrection(Agreement agreement, const AgreedAttempt& before, const Attempt& after)
{
    const auto take = [&](auto Attempt::*field) {
        if (after.*field != before.attempt.*field)
            agreement.*field = after.*field;
    };
    if (contains(before.standing, agreement.id))
        take(&Attempt::quitDate);
    take(&Attempt::aids);
    take(&Attempt::tobacco);
    take(&Attempt::clinician);
    take(&Attempt::pregnant);
    take(&Attempt::movedAway);
    take(&Attempt::origin);
    take(&Attempt::imported);
    if (after.aids != before.attempt.aids)
        agreement.aidsCorrectedOn = today();
    return agreement;
}

} // namespace nico
