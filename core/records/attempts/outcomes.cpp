#include "core/records/attempts/outcomes.h"

#include "core/base/text/text.h"

#include <algorithm>

namespace nico {
namespace {

constexpr int daysEarly = 3, daysLateAtFourWeeks = 14;

Outcome outcomeOf(const FollowUpAnswer& answer, int weeks, const OutcomeRules& rules)
{
    if (answer.sinceGrace > (weeks >= longTermWeeks ? Amount::Few : Amount::None))
        return Outcome::NotQuit;
    return answer.co && *answer.co < rules.cutOffFor(answer.pregnant) ? Outcome::Verified : Outcome::SelfReported;
}

bool beganBeforeCare(const Attempt& attempt, const std::vector<Visit>& visits)
{
    // A visit that lies further back than a usual course of treatment was part of another.
    constexpr int courseDays = 84, daysFromHospital = 14;
    const QDate latest =
        attempt.quitDate.addDays(attempt.origin == Origin::Hospital ? daysFromHospital : daysToFirstContact);
    const auto isInTime = [&](const Visit& visit) {
        const QDate day = visit.seen.date();
        return visit.voidReason.isEmpty() && day >= attempt.quitDate.addDays(-courseDays) && day <= latest;
    };
    return attempt.origin == Origin::AlreadyStopped ||
           (attempt.agreedOn() > latest && std::ranges::none_of(visits, isInTime));
}

} // namespace

FollowUpWindow OutcomeRules::windowOf(QDate quitDate, int weeks) const
{
    const QDate due = quitDate.addDays(7 * weeks);
    return {weeks, due.addDays(-daysEarly),
            due.addDays(weeks == followUpWeeks.front() ? daysLateAtFourWeeks : daysLate)};
}

QString OutcomeRules::describeCutOff() const
{
    const QString cutOff = tr("A quit is verified by a breath CO below %1 ppm, or below %2 ppm in pregnancy.")
                               .arg(coCutOff)
                               .arg(coCutOffInPregnancy);
    return monitor.isEmpty() ? cutOff : cutOff + u' ' + tr("Monitor: %1.").arg(monitor);
}

void OutcomeRules::check() const
{
    checkNumber(coCutOff, {tr("CO cut-off"), 2, 15});
    checkNumber(coCutOffInPregnancy, {tr("CO cut-off in pregnancy"), 2, 1.0 * coCutOff});
    checkNumber(coAlert, {tr("CO alert"), 20, 200});
    checkNumber(daysLate, {tr("Days late"), 0, 90});
    checkedText(monitor, tr("CO monitor"), longestLine, false);
}

FollowUp Episode::followUp(int weeks, const OutcomeRules& rules, QDate day) const
{
    FollowUp result{rules.windowOf(attempt.quitDate, weeks), Outcome::NotYetDue};
    if (day < result.window.opens || weeks > attempt.observedWeeks.value_or(weeks))
        return result;
    // What was smoked since day 14 can only grow, so a later answer in the window can add a CO and nothing else.
    std::optional<Outcome> answered;
    for (const FollowUpAnswer& answer : answers) {
        if (!result.window.holds(answer.day))
            continue;
        const Outcome outcome = outcomeOf(answer, weeks, rules);
        answered = std::max(answered, std::optional(outcome));
        if (answer.smokedThisWeek)
            result.smokeFreeWeek = result.smokeFreeWeek == true || !*answer.smokedThisWeek;
        result.coTested |= isQuit(outcome) && answer.co;
    }
    if (const auto stated = attempt.imported.find(weeks); !answered && stated != attempt.imported.end()) {
        const auto& [outcome, coTested] = stated->second;
        const auto smokeFreeWeek = isQuit(outcome) && weeks < longTermWeeks ? std::optional(true) : std::nullopt;
        return {result.window, outcome, smokeFreeWeek, coTested && isQuit(outcome), true};
    }
    const auto isOverBy = [&](QDate end) { return end.isValid() && end <= result.window.closes; };
    if (answered)
        result.outcome = *answered;
    else if (isOverBy(replaced))
        result.outcome = Outcome::NotQuit;
    else if (isOverBy(attempt.movedAway) || isOverBy(died))
        result.outcome = weeks >= longTermWeeks ? Outcome::Left : Outcome::Lost;
    else
        result.outcome = day <= result.window.closes ? Outcome::Due : Outcome::Lost;
    return result;
}

std::optional<FollowUpWindow> Episode::windowOn(QDate day, const OutcomeRules& rules) const
{
    for (const int weeks : followUpWeeks)
        if (const FollowUpWindow window = rules.windowOf(attempt.quitDate, weeks); window.holds(day))
            return window;
    return std::nullopt;
}

int Episode::weeksObserved(const OutcomeRules& rules, QDate day) const
{
    int observed = 0;
    for (const int weeks : followUpWeeks)
        observed = rules.windowOf(attempt.quitDate, weeks).closes < day ? weeks : observed;
    return attempt.observedWeeks.value_or(observed);
}

std::vector<Episode> episodesOf(std::vector<Agreement> agreements, std::vector<Visit>& visits, QDate died)
{
    std::erase_if(agreements, [&](const Agreement& one) { return died.isValid() && one.agreedOn() > died; });
    std::vector<Episode> episodes;
    for (const AgreedAttempt& agreed : attemptsFrom(std::move(agreements), visits)) {
        const Attempt& attempt = agreed.attempt;
        if (!episodes.empty())
            episodes.back().replaced = attempt.begins();
        episodes.push_back({.attempt = attempt, .died = died, .beganBeforeCare = beganBeforeCare(attempt, visits)});
    }
    for (Visit& visit : visits) {
        const QDate day = visit.seen.date();
        // An attempt that begins on that very day does not end the follow-up of the one before.
        const auto followed = std::find_if(episodes.rbegin(), episodes.rend(),
                                           [&](const Episode& one) { return one.attempt.begins() < day; });
        visit.attempt = visit.sinceGrace && followed != episodes.rend() ? followed->attempt.id : 0;
        if (visit.attempt != 0 && visit.countsUntil(died))
            followed->answers.push_back(FollowUpAnswer::givenAt(visit));
    }
    return episodes;
}

FollowUpAnswer FollowUpAnswer::givenAt(const Visit& visit)
{
    return {.visit = visit.id,
            .day = visit.seen.date(),
            .sinceGrace = visit.sinceGrace.value(),
            .smokedThisWeek = visit.smokedThisWeek,
            .co = visit.co,
            .pregnant = visit.pregnant};
}

QString labelOf(Outcome outcome)
{
    return PerValue<Outcome, QString>{{tr("Not quit"), tr("Quit, self-reported"), tr("Quit, CO-verified"),
                                       tr("Lost, counted as smoking"), tr("Due now"), tr("Not yet due"),
                                       tr("Died or moved away")}}[outcome];
}

QString labelOf(const FollowUp& followUp)
{
    return followUp.isImported ? tr("%1 (imported, with no visit)").arg(labelOf(followUp.outcome))
                               : labelOf(followUp.outcome);
}

QString followUpLabel(int weeks)
{
    return tr("%1-week follow-up").arg(weeks);
}

} // namespace nico
