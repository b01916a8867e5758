#include "core/records/care/quit_dates.h"

#include "core/base/sequence.h"
#include "core/base/text/text.h"

namespace nico {
namespace {

const Episode* episodeWithDate(const PatientRecord& record, QDate quitDate)
{
    const auto found =
        std::ranges::find(record.episodes, quitDate, [](const Episode& episode) { return episode.attempt.quitDate; });
    return found == record.episodes.end() ? nullptr : &*found;
}

Confirmation questionOnNewAttempt(const Episode& added, const PatientRecord& after)
{
    if (&added == &after.episodes.back())
        return {tr("This begins a new quit attempt. The one of %1 then counts as not quit at the follow-ups that it "
                   "has not had.")
                        .arg(formatDate(std::prev(&added)->attempt.quitDate)) +
                    u' ' + tr("If that date was a mistake, correct the attempt instead."),
                tr("Begin a new attempt")};
    return {
        tr("This adds an earlier quit attempt, and the quit date stays %1. To change that date, correct the attempt "
           "instead.")
            .arg(formatDate(after.episodes.back().attempt.quitDate)),
        tr("Add an earlier attempt")};
}

} // namespace

Agreement newAgreement(const PatientRecord& record, QDate quitDate, QDate day, Id clinician)
{
    // Someone who was to stop later, and has just stopped early, tells it today.
    const bool movesComingDate = !record.episodes.empty() && record.episodes.back().attempt.quitDate >= today() &&
                                 quitDate.daysTo(today()) < graceDays;
    const bool isLate = !day.isValid() && quitDate < today() && !movesComingDate;
    Agreement agreement{{.patient = record.patient.id,
                         .setOn = day.isValid() ? day : today(),
                         .quitDate = quitDate,
                         .clinician = clinician,
                         .pregnant = record.patient.isPregnantOn(day.isValid() ? day : today()),
                         .origin = isLate ? Origin::EnteredLate : Origin::ByItsDates}};
    agreement.enteredFor = record.patient.id;
    return agreement;
}

AgreedAttempt attemptWith(const PatientRecord& record, Id agreement)
{
    for (const AgreedAttempt& agreed : attemptsFrom(record.agreements, record.visits))
        if (contains(agreed.agreements, agreement))
            return agreed;
    fail(ErrorKind::BadInput, tr("That record no longer exists."));
}

Confirmations questionsOnAgreement(const Agreement& agreement, const PatientRecord& before, const PatientRecord& after)
{
    const QDate quitDate = agreement.quitDate;
    if (episodeWithDate(before, quitDate))
        return {};
    const Episode* episode = episodeWithDate(after, quitDate);
    if (!episode && agreement.setOn == today())
        return {{tr("The quit date stays %1, which was agreed later or has been followed up. To change it, correct the "
                    "attempt instead. Save it anyway?")
                     .arg(formatDate(attemptWith(after, agreement.id).attempt.quitDate)),
                 tr("Save")}};
    Confirmations questions;
    if (episode && episode->beganBeforeCare)
        questions.push_back(
            {tr("%1 is in the past, over 48 hours before the patient's first contact. Someone who had stopped by then "
                "is followed up, but left out of the service's figures. If you saw them earlier, enter that visit too.")
                 .arg(formatDate(quitDate)),
             tr("Save")});
    else if (quitDate < agreement.setOn)
        questions.push_back(
            {tr("%1 is in the past. Has the patient been trying not to smoke since then?").arg(formatDate(quitDate)),
             tr("Yes")});
    if (episode && !before.episodes.empty() && after.episodes.size() > before.episodes.size())
        questions.push_back(questionOnNewAttempt(*episode, after));
    return questions;
}

} // namespace nico
