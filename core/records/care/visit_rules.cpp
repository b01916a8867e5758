#include "core/records/care/visit_rules.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

Amount smokedInDiary(const CountSeries& diary, QDate first, QDate last)
{
    double total = 0;
    for (const DayCount& entry : diary)
        if (entry.day >= dayNumber(first) && entry.day <= dayNumber(last))
            total += entry.count;
    return amountOf(total);
}

/// A daily rate speaks for the week before the visit.
Amount smokedAtDailyRate(const Visit& visit, QDate first)
{
    const qint64 days = std::clamp<qint64>(first.daysTo(visit.seen.date()), 0, 7);
    return amountOf(visit.perDay.value_or(0) * static_cast<double>(days));
}

/// Fills in what the diary and the visits up to this one have shown.
void weighEvidence(FollowUpQuestion& question, std::vector<Visit> visits, const CountSeries& diary, const Visit& visit)
{
    std::erase_if(visits, [&](const Visit& other) {
        return other.id == visit.id || other.seen > visit.seen || !other.voidReason.isEmpty();
    });
    visits.push_back({.seen = visit.seen, .smoked = visit.smoked, .perDay = visit.perDay});

    const QDate day14 = question.graceEnds();
    question.known = smokedInDiary(diary, day14, visit.seen.date());
    bool isAccountedFor = visit.asksFromQuitDate;
    QDate previous;
    int leastSmoked = 0;
    for (const Visit& one : visits) {
        const bool isAnswer = one.attempt == question.attempt.id && one.sinceGrace;
        question.known = std::max(question.known, smokedAtDailyRate(one, day14));
        if (isAnswer)
            question.known = std::max(question.known, *one.sinceGrace);
        if (one.smoked && previous >= day14) {
            leastSmoked += one.smoked == Amount::Few ? 1 : 0;
            question.known = std::max({question.known, *one.smoked, amountOf(leastSmoked)});
        }
        question.followsFromLastVisit = isAccountedFor;
        previous = one.seen.date();
        isAccountedFor = previous <= day14 || (isAccountedFor && one.smoked == Amount::None) || isAnswer;
    }
}

} // namespace

std::optional<FollowUpQuestion> followUpAt(const PatientRecord& record, const Visit& visit, const OutcomeRules& rules)
{
    const QDate day = visit.seen.date();
    // An attempt that was begun on this very day does not end the follow-up of the one before.
    const Episode* episode = record.episodeOn(day.addDays(-1));
    const auto window = episode ? episode->windowOn(day, rules) : std::nullopt;
    if (!window)
        return std::nullopt;
    FollowUpQuestion question{.attempt = episode->attempt,
                              .window = *window,
                              .isOwed = episode->followUp(window->weeks, rules, day).outcome == Outcome::Due};
    weighEvidence(question, record.visits, record.tracking.diary, visit);
    return question;
}

Confirmations questionsOnAnswer(const PatientRecord& record, const Visit& visit, const OutcomeRules& rules)
{
    const auto question = followUpAt(record, visit, rules);
    if (!question && visit.sinceGrace)
        return {
            {tr("%1 is in no follow-up's window, so it cannot count as one unless a quit date that fits is entered. "
                "Save it anyway?")
                 .arg(formatDate(visit.seen.date())),
             tr("Save")}};
    if (question && question->isOwed && !visit.sinceGrace)
        return {{tr("The follow-up question is not answered, so this visit does not count as the follow-up. Save it "
                    "anyway?"),
                 tr("Save")}};
    if (!visit.sinceGrace || visit.sinceGrace >= question->known)
        return {};
    return {{tr("This visit, an earlier one or the diary shows more smoking since %1 than the follow-up says: %2. That "
                "is what will count. Save it anyway?")
                 .arg(formatDate(question->graceEnds()), labelOf(question->known)),
             tr("Save")}};
}

void weighAnswers(PatientRecord& record, const CountSeries& diary)
{
    for (Episode& episode : record.episodes) {
        for (FollowUpAnswer& answer : episode.answers) {
            FollowUpQuestion question{.attempt = episode.attempt};
            weighEvidence(question, record.visits, diary, record.visit(answer.visit));
            answer.sinceGrace = std::max(answer.sinceGrace, question.known);
            if (answer.smokedThisWeek && smokedInDiary(diary, answer.day.addDays(-6), answer.day) != Amount::None)
                answer.smokedThisWeek = true;
        }
    }
}

SmokedSince smokedSinceAt(const PatientRecord& record, const Visit& visit)
{
    SmokedSince since;
    for (const Visit& other : record.visits)
        if (other.id != visit.id && other.voidReason.isEmpty() && other.seen <= visit.seen &&
            (other.seen < visit.seen || visit.id == 0 || other.id < visit.id))
            since.day = other.seen.date();
    for (const Episode& episode : record.episodes) {
        const QDate quitDate = episode.attempt.quitDate;
        if (visit.asksFromQuitDate && quitDate < visit.seen.date() && quitDate >= since.day)
            since = {quitDate, true};
    }
    return since;
}

const Visit* visitThatCouldAnswer(const PatientRecord& record, const FollowUp& followUp)
{
    const auto found = std::ranges::find_if(record.visits, [&](const Visit& visit) {
        return visit.voidReason.isEmpty() && !visit.sinceGrace && followUp.window.holds(visit.seen.date());
    });
    const bool isUnanswered = followUp.outcome == Outcome::Due || followUp.outcome == Outcome::Lost;
    return isUnanswered && found != record.visits.end() ? &*found : nullptr;
}

std::vector<SmokingHistory::Finding> smokingFoundAt(const std::vector<Visit>& visits, QDate died)
{
    std::vector<SmokingHistory::Finding> found;
    for (const Visit& visit : visits)
        if (const auto smokes = visit.findsSmoking(); smokes && visit.countsUntil(died))
            found.push_back({visit.id, visit.seen.date(), *smokes});
    return found;
}

Confirmations questionsOnDeath(const PatientRecord& record)
{
    const QDate died = record.patient.died;
    const auto isLater = [&](const Visit& visit) { return visit.voidReason.isEmpty() && !visit.countsUntil(died); };
    const auto later = std::ranges::count_if(record.visits, isLater);
    if (later == 0)
        return {};
    return {{tr("Visits that are dated after the death on %1, and would no longer count: %2. Is the date right?")
                 .arg(formatDate(died))
                 .arg(later),
             tr("It is &right")}};
}

} // namespace nico
